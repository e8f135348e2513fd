"""A short, seeded form of benchmarks/faults.py."""

import shutil
import signal
from pathlib import Path

import pytest

from benchmarks.faults import Fault, Run, draw_faults, outcome, strike
from hexapla.config.load import load_project
from hexapla.files import read_json
from hexapla.jobs import translating
from hexapla.layout import Training
from hexapla.train.job import Machine
from tests.support.projects import condition, states, toy_layout

ONLY = ["--only", "*/base"]


def test_killed_runs_end_as_an_undisturbed_one(finished):
    layout, expected = toy_layout(finished), outcome(finished)
    training = Training(condition(), 0)
    for folder in (layout.store, layout.trained(training).parent, layout.condition(condition())):
        shutil.rmtree(folder)
    early = draw_faults({"train": 1.5}, count=2, seed=1)
    for fault in early:
        assert strike(finished, fault, ONLY), fault
    assert states(finished) == ["failed", "done"]

    run = Run(finished, ONLY)
    for _ in run.jobs():
        if any(layout.store.glob("*/checkpoints/checkpoint.pt")):
            assert states(finished) == ["running", "done"]
            run.process.kill()
            break
    assert run.end()[0] == -signal.SIGKILL
    assert read_json(layout.thread_plan)["threads"] == {str(training): 1}

    assert strike(finished, Fault("translate", 0.3, "all", signal.SIGKILL), ONLY)
    Run(finished, ONLY).finish()
    assert outcome(finished) == expected
    assert not layout.thread_plan.exists()


def test_decoding_carries_on_from_its_finished_shards(finished, monkeypatch):
    monkeypatch.chdir(finished)
    monkeypatch.setattr(translating, "LINES_IN_A_SHARD", 20)
    layout, project = toy_layout(finished), load_project(Path("config.yaml"))
    source = layout.sentences(condition().direction, "test", "swh")
    expected = layout.translation(condition(), "dev").read_text()

    def translate():
        translating.translate_sets(project, layout, condition(), Machine(finished, 1, "cpu"))

    hidden = source.rename(finished / "hidden")
    with pytest.raises(FileNotFoundError):
        translate()
    hidden.rename(source)
    shards = list(layout.unfinished_translations(condition()).iterdir())
    assert len(shards) == 3
    shards[0].write_text(shards[0].read_text().upper())
    translate()
    resumed = layout.translation(condition(), "dev").read_text()
    assert resumed != expected
    assert resumed.upper() == expected.upper()
    assert not layout.unfinished_translations(condition()).exists()
