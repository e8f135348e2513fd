"""Stand-ins for Slurm's commands, which really run the jobs, on this machine and with no GPU.

Each command is this script under another name. `sbatch` records what a job asks for.
"""

import argparse
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

ANSWERS = {
    "sacctmgr": "bibles",
    "sinfo": "PARTITION\nbatch*",
    "scontrol": "MaxArraySize = 1001\nMinJobAge = 300 sec",
    "scancel": "",
}


def stand_in_slurm(folder, time_outs=None):
    """Returns the environment to run in. `time_outs` says how each rule's first jobs end:
    `at once`, or `at a checkpoint` that the job has saved."""
    folder.mkdir()
    (folder / "time_outs").write_text(json.dumps(time_outs or {}))
    for name in [*ANSWERS, "sbatch", "srun", "sacct"]:
        command = shlex.join([sys.executable, "-IS", __file__, str(folder), name])
        (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / name).chmod(0o755)
    return os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def submitted(folder):
    """Each job's options, in order."""
    return [json.loads(path.read_text()) for path in sorted(folder.glob("*.job"))]


def _sbatch(folder, arguments):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--parsable", action="store_true")
    for name in [
        "job-name",
        "output",
        "export",
        "comment",
        "mem",
        "ntasks",
        "cpus-per-task",
        "gpus",
        "wrap",
    ]:
        parser.add_argument(f"--{name}")
    for letter, name in {"A": "account", "p": "partition", "t": "time", "D": "chdir"}.items():
        parser.add_argument(f"-{letter}", dest=name)
    job = vars(parser.parse_args(arguments))
    job["rule"] = job["comment"].removeprefix("rule_").partition("_wildcards_")[0]
    earlier = submitted(folder)
    ends = json.loads((folder / "time_outs").read_text()).get(job["rule"], [])
    ends = ends[sum(each["rule"] == job["rule"] for each in earlier) :]
    number = str(101 + len(earlier))
    (folder / f"{number}.job").write_text(json.dumps(job))
    print(number, flush=True)
    if os.fork() == 0:
        os.setsid()
        os.closerange(0, 3)
        state = _run(job, number, ends[0] if ends else None)
        (folder / f"{number}.ending").write_text(state)
        (folder / f"{number}.ending").rename(folder / f"{number}.state")


def _run(job, number, time_out):
    if time_out == "at once":
        return "TIMEOUT"
    with Path(job["output"].replace("%j", number)).open("wb") as output:
        process = subprocess.Popen(
            ["sh", "-c", job["wrap"]],
            cwd=job["chdir"],
            env=os.environ | {"SLURM_JOB_ID": number, "CUDA_VISIBLE_DEVICES": ""},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        while time_out and process.poll() is None:
            if any(Path(job["chdir"]).glob("results/*/store/*/checkpoints/checkpoint.pt")):
                os.killpg(process.pid, signal.SIGTERM)
                output.write(process.communicate()[0])
                return "TIMEOUT"
            time.sleep(0.05)
        output.write(process.communicate()[0])
    return "FAILED" if process.returncode else "COMPLETED"


def _sacct(folder, arguments):
    if "--format=JobIdRaw,State" in arguments:
        for job in folder.glob("*.job"):
            state = job.with_suffix(".state")
            print(f"{job.stem}|{state.read_text() if state.exists() else 'RUNNING'}")


def _srun(_, arguments):
    while arguments[0].startswith("-"):
        del arguments[0]
    os.execvp(arguments[0], arguments)


if __name__ == "__main__":
    _, state_folder, command, *given = sys.argv
    if command in ANSWERS:
        print(ANSWERS[command])
    else:
        {"sbatch": _sbatch, "sacct": _sacct, "srun": _srun}[command](Path(state_folder), given)
