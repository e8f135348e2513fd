"""Trainings that are stopped, and started again."""

import dataclasses
import logging
import os
import resource
import signal
from contextlib import contextmanager

import pytest
import torch

from hexapla.errors import HexaplaError
from hexapla.files import read_rows, write_rows
from hexapla.train.fast import progress
from hexapla.train.fast.checkpoints import CHECKPOINT
from hexapla.train.fast.engine import train
from hexapla.train.job import Machine
from tests.support.tiny_model import toy_job

EVERYTHING = {
    "scheme": "bpe-30",
    "pairs": 200,
    "updates": 24,
    "dropout": 0.1,
    "attention_dropout": 0.1,
    "bpe_dropout": 0.1,
    "r_drop": 1,
    "head_start": True,
    "guided_updates": 10,
    "averaging": 0.9,
}


class Killed(BaseException):
    """Ends a training with no chance to save."""


def kill():
    raise Killed


def terminate():
    os.kill(os.getpid(), signal.SIGTERM)


@pytest.fixture
def run(tmp_path, environments, monkeypatch, caplog):
    """Trains in a named folder, and calls `fault` when the log tells of update `at`."""
    monkeypatch.setattr(progress, "INTERVAL_SECONDS", 0)
    caplog.set_level(logging.INFO)

    def run(job, name="disturbed", fault=None, at=None):
        def watch(record):
            if fault and f"update {at} of" in record.getMessage():
                fault()
            return True

        monkeypatch.setattr(progress.log, "filters", [watch])
        folder = tmp_path / name
        outcome = train(job, Machine(environments, 1, "cpu"), folder, folder / "model")
        return outcome, (folder / "model" / "params.best").read_bytes()

    return run


@contextmanager
def no_room():
    """Writes fail part of the way through, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def losses(outcome):
    return [(point["train_loss"], point["dev_loss"]) for point in outcome.curve]


@pytest.mark.parametrize(("optimizer", "real_last"), [("muon", 0.375), ("adam", 0.6)])
def test_a_resumed_training_gives_the_undisturbed_model(
    run, tmp_path, monkeypatch, caplog, optimizer, real_last
):
    job = toy_job(tmp_path, optimizer=optimizer, real_last=real_last, **EVERYTHING)
    rows = list(read_rows(job.train))
    write_rows(job.train, [*rows[:120], *([*row, "synthetic"] for row in rows[120:])])
    expected, expected_weights = run(job, "undisturbed")
    with pytest.raises(SystemExit) as stop:
        run(job, fault=terminate, at=7)
    assert stop.value.code == 143
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    monkeypatch.setenv("HEXAPLA_CHECKPOINT_SECONDS", "0")
    with pytest.raises(Killed):
        run(job, fault=kill, at=16)
    outcome, weights = run(job)
    resumed = [line for line in caplog.messages if line.startswith("Resuming")]
    assert resumed == ["Resuming after update 7.", "Resuming after update 15."]
    assert weights == expected_weights
    assert losses(outcome) == losses(expected)


def test_a_checkpoint_resumes_in_another_precision(run, tmp_path, monkeypatch, caplog):
    job = toy_job(tmp_path, updates=20)
    expected, _ = run(job, "undisturbed")
    with pytest.raises(SystemExit):
        run(job, fault=terminate, at=10)
    monkeypatch.setenv("HEXAPLA_BF16", "0")
    assert losses(run(job)[0])[-1] == pytest.approx(losses(expected)[-1], rel=0.05)
    assert "Resuming after update 10." in caplog.messages


def test_a_budget_in_minutes_is_counted_only_once(run, tmp_path):
    job = toy_job(tmp_path, updates=None, minutes=1 / 60)
    with pytest.raises(Killed):
        run(job, fault=kill, at=1)
    saved = torch.load(tmp_path / "disturbed" / CHECKPOINT, weights_only=True)
    assert saved["format"] == 1
    total = saved["state"]["progress"]["total"]
    outcome, weights = run(job)
    assert outcome.updates == total
    assert weights == run(toy_job(tmp_path, updates=total), "by-updates")[1]


def test_a_full_disk_spares_the_last_checkpoint(run, tmp_path):
    job = toy_job(tmp_path, updates=10)
    with pytest.raises(SystemExit):
        run(job, fault=terminate, at=4)
    checkpoint = tmp_path / "disturbed" / CHECKPOINT
    before = checkpoint.read_bytes()
    with pytest.raises(HexaplaError, match=f"{CHECKPOINT}: cannot be written"), no_room():
        run(job)
    assert list(checkpoint.parent.iterdir()) == [checkpoint]
    assert checkpoint.read_bytes() == before
    assert run(job)[1] == run(job, "undisturbed")[1]


def test_a_foreign_or_damaged_checkpoint_is_not_used(run, tmp_path, caplog):
    job = toy_job(tmp_path, updates=5)
    expected = run(job, "undisturbed")[1]
    run(dataclasses.replace(job, seed=2))
    assert run(job)[1] == expected
    checkpoint = tmp_path / "disturbed" / CHECKPOINT
    checkpoint.write_bytes(checkpoint.read_bytes()[:5000])
    assert run(job)[1] == expected
    assert sum("starts afresh" in line for line in caplog.messages) == 2
