"""The `gpu` profile, with GPUs that are named but absent."""

import os
import re
from contextlib import ExitStack

import pytest

from hexapla.errors import HexaplaError
from hexapla.jobs.gpus import VISIBLE, claimed_gpu, visible_gpus
from tests.support.projects import editing, states


def test_jobs_each_take_a_visible_gpu_and_fail_where_there_is_none(finished, hexapla):
    with editing(finished) as config:
        config["recipes"]["tiny"]["updates"] = 81
    named = os.environ | {VISIBLE: "97,98"}
    run = hexapla("run", "--profile", "gpu", "--cores", "2", cwd=finished, env=named)
    assert run.returncode == 1
    assert sorted(re.findall(r"Using GPU (\d+)", run.stderr)) == ["97", "98"]
    assert run.stderr.count("Cause: This job asks for a GPU") == 2
    assert states(finished) == ["failed", "failed"]


def test_only_training_and_decoding_ask_for_a_gpu(finished, hexapla):
    planned = hexapla("run", "--profile", "gpu", "--forceall", "-n", cwd=finished).stdout
    jobs = re.findall(r"rule (\w+):\n.*?resources: (.*?)\n", planned, re.DOTALL)
    assert {rule for rule, asked in jobs if "local_gpu=1" in asked} == {"train", "translate"}
    assert all("runtime=" in asked for rule, asked in jobs if rule != "all")


def test_shares_are_spread_over_the_gpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    taken = []
    with ExitStack() as jobs:
        for _ in range(4):
            monkeypatch.setenv(VISIBLE, "3, GPU-ab12")
            jobs.enter_context(claimed_gpu(jobs_per_gpu=2))
            taken.append(os.environ[VISIBLE])
    assert taken == ["3", "GPU-ab12", "3", "GPU-ab12"]


@pytest.mark.parametrize("hidden", ["", "-1", "-1,0"])
def test_hidden_gpus_are_not_used(hidden, monkeypatch):
    monkeypatch.setenv(VISIBLE, hidden)
    assert visible_gpus() == []
    with pytest.raises(HexaplaError, match="names none"), claimed_gpu(1):
        pass
