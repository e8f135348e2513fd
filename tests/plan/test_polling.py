import subprocess
import sys

JOBS = 12
SNAKEFILE = f"""
import threading
from hexapla.plan.polling import poll_with_one_timer

onstart:
    poll_with_one_timer(workflow.scheduler)

onsuccess:
    timers = [t for t in threading.enumerate() if isinstance(t, threading.Timer)]
    print(sum(not timer.finished.is_set() for timer in timers))

rule all:
    input: expand("{{number}}.txt", number=range({JOBS}))

rule one:
    output: "{{number}}.txt"
    shell: "touch {{output}}"
"""


def test_finished_jobs_leave_no_timers_behind(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    command = [sys.executable, "-m", "snakemake", "--cores", "1", "--quiet", "all"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert len(list(tmp_path.glob("*.txt"))) == JOBS
    assert int(done.stdout) <= 1
