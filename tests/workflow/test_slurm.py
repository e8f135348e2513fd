"""The real Slurm plugin, against stand-in commands."""

import subprocess
import sys
import time
from pathlib import Path

from hexapla.layout import Training
from tests.support.projects import condition, editing, states, toy_layout
from tests.support.slurm import stand_in_slurm, submitted

ON_SLURM = ["run", "--profile", "slurm", "--slurm-init-seconds-before-status-checks", "1"]
ON_SLURM += ["--seconds-between-status-checks", "1"]


def test_jobs_that_time_out_carry_on_with_more_from_the_frozen_config(finished, tmp_path):
    with editing(finished) as config:
        config["compute"] = {"device": "cpu", "account": "bibles", "partition": "long"}
        config["compute"]["longest_minutes"] = 15
        # Forecast to outlast the longest wall time, though patience soon ends it.
        long = {"updates": 200_000, "checkpoint_updates": 30, "patience": 1, "warmup": 5}
        config["recipes"]["tiny"] |= long
        config["experiments"][0]["data"] = ["base"]
    time_outs = {"train": ["at a checkpoint", "at once"], "translate": ["at once"]}
    environment = stand_in_slurm(tmp_path / "slurm", time_outs)
    run = subprocess.Popen(
        [Path(sys.executable).with_name("hexapla"), *ON_SLURM, "--retries", "1"],
        cwd=finished,
        env=environment | {"HEXAPLA_CHECKPOINT_SECONDS": "0"},
        stderr=subprocess.PIPE,
        text=True,
    )
    while run.poll() is None and not any((tmp_path / "slurm").glob("*.job")):
        time.sleep(0.1)
    config_text = (finished / "config.yaml").read_text()
    (finished / "config.yaml").write_text("half edited: [")
    printed = run.communicate()[1]
    (finished / "config.yaml").write_text(config_text)

    assert run.returncode == 0, printed
    assert "'TIMEOUT'" in printed
    assert states(finished) == ["done"]
    jobs = submitted(tmp_path / "slurm")
    assert [(job["rule"], job["time"]) for job in jobs] == [
        *[("train", "15")] * 3,
        ("translate", "11"),
        ("translate", "15"),
    ]
    assert int(jobs[1]["mem"]) > 1.4 * int(jobs[0]["mem"]) > 1500
    asked = {(job["account"], job["partition"], job["cpus_per_task"], job["gpus"]) for job in jobs}
    assert asked == {("bibles", "long", "1", None)}
    log = toy_layout(finished).log("train", Training(condition(), 0)).read_text()
    assert "Trained for" in log.partition("Resuming after update")[2]


def test_a_gpu_is_asked_for_and_a_node_without_one_is_an_error(finished, tmp_path, hexapla):
    with editing(finished) as config:
        config["compute"] = {"gpu_type": "a100"}
        config["recipes"]["tiny"]["updates"] = 81
        config["experiments"][0]["data"] = ["base"]
    run = hexapla(*ON_SLURM, cwd=finished, env=stand_in_slurm(tmp_path / "slurm"))

    assert run.returncode == 1
    assert "Cause: This job asks for a GPU" in run.stderr
    (job,) = submitted(tmp_path / "slurm")
    assert (job["rule"], job["gpus"], job["cpus_per_task"]) == ("train", "a100:1", "2")
