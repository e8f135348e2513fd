import dataclasses
import os
import pickle
import re
import subprocess
import sys
import time

import pytest

from hexapla.errors import HexaplaError
from hexapla.files import read_rows, write_rows
from hexapla.train.encoding import Vocabularies
from hexapla.train.job import Machine
from hexapla.train.reference.engine import train
from hexapla.train.reference.tool import Tool
from tests.support.reference import shrunk
from tests.support.tiny_model import toy_job

LONG = ("swh-eng", "moja " * 120, "one " * 120)
TOO_LONG = ("swh-eng", "moja " * 160, "one")


@pytest.fixture(scope="module")
def machine(environments):
    return Machine(environments, threads=1, device="cpu")


def add_rows(path, *rows):
    write_rows(path, [*read_rows(path), *rows])


def run(job, machine, folder):
    (folder / "checkpoints").mkdir(exist_ok=True)
    return train(job, machine, folder / "checkpoints", folder / "model")


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def trained(machine, tmp_path_factory):
    """`liu`, on awkward data, by a job that is killed after a checkpoint and then run again."""
    folder = tmp_path_factory.mktemp("liu")
    recipe = shrunk("liu", "sockeye", updates=None, epochs=12, max_tokens=150)
    job = toy_job(folder, **recipe)
    add_rows(job.train, LONG, TOO_LONG, ("swh-eng", "", "Nothing."))
    add_rows(job.dev, ("swh-eng", "Moja.", ""))
    checkpoints = folder / "checkpoints"
    checkpoints.mkdir()

    script = (
        "import pickle, sys; from hexapla.train.reference.engine import train;"
        "train(*pickle.load(sys.stdin.buffer))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as first:
        first.stdin.write(pickle.dumps((job, machine, checkpoints, folder / "model")))
        first.stdin.close()
        wait_until(lambda: (checkpoints / "sockeye/optimizer_best.pkl").exists())
        first.kill()
    return folder, job, run(job, machine, folder)


def log_of(folder):
    return (folder / "checkpoints/sockeye.log").read_text()


def test_a_killed_job_resumes(trained):
    folder, _, outcome = trained
    log = log_of(folder)
    assert (log.count("Training started"), log.count("Training State:")) == (1, 1)
    updates = [point["update"] for point in outcome.curve]
    assert updates == [*range(50, outcome.updates, 50), outcome.updates]
    seconds = [point["seconds"] for point in outcome.curve]
    assert seconds == sorted(seconds)


def test_only_the_recipe_leaves_long_pairs_out(trained):
    folder, _, outcome = trained
    assert (outcome.pairs, outcome.left_out) == (1001, 1)
    config = (folder / "model/config").read_text()
    assert "num_sents: 1001" in config
    assert "num_discarded: 0" in config


def test_epochs_are_sockeyes_own(trained):
    _, _, outcome = trained
    # The long pair has a batch to itself, and the last of the others is filled with repeats.
    assert outcome.updates == 12 * (32 + 1)
    assert outcome.curve[-1]["pairs"] == outcome.updates * 32


def test_the_rate_peaks_at_the_recipes(trained):
    folder, _, _ = trained
    rates = dict(re.findall(r"Checkpoint \[(\d+)\]\tLearning-rate=(\S+)", log_of(folder)))
    assert (float(rates["1"]), float(rates["4"])) == (0.01, 0.005)


def test_a_finished_training_is_not_continued(trained, machine):
    folder, job, outcome = trained
    log = log_of(folder)
    assert run(job, machine, folder) == outcome
    assert log_of(folder) == log


def test_a_child_starts_from_its_parent_with_new_pieces_and_no_dev_set(trained, machine, tmp_path):
    folder, _, outcome = trained
    recipe = shrunk("liu", "sockeye", width=64, updates=4, checkpoint_updates=2, patience=1)
    job = dataclasses.replace(toy_job(tmp_path, **recipe), parent=folder / "model")
    add_rows(job.train, ("swh-eng", "Sifuri.", "Zero."))
    write_rows(job.dev, [])
    child = run(job, machine, tmp_path)
    assert child.curve[0]["train_loss"] < outcome.curve[0]["train_loss"] / 2
    assert [sorted(point) for point in child.curve] == [
        ["pairs", "seconds", "train_loss", "update"]
    ] * 2
    assert "Zero" in Vocabularies.read(tmp_path / "model").target


def test_sockeye_ends_when_its_job_does(machine, tmp_path):
    (tmp_path / "forever.py").write_text(
        "import os, sys, time\n"
        "print(os.getpid(), os.environ['OMP_NUM_THREADS'], 'hexapla' in sys.modules, flush=True)\n"
        "time.sleep(600)\n"
    )
    tool = Tool.of("sockeye", dataclasses.replace(machine, threads=3))
    tool.environment["PYTHONPATH"] = str(tmp_path)
    lines = tool.run("forever", [], tmp_path)
    pid, *facts = next(lines).split()
    assert facts == ["3", "False"]
    lines.close()
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)


def test_a_failure_names_the_log_and_the_cause(machine, tmp_path):
    with pytest.raises(
        HexaplaError, match=r"sockeye\.log: absent failed: .*No module named absent"
    ):
        list(Tool.of("sockeye", machine).run("absent", [], tmp_path))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"batch_unit": "tokens", "batch_size": 5}, "Raise the recipe's batch_size"),
        ({"r_drop": 1}, "cannot train with {r_drop: 1.0}"),
    ],
)
def test_what_sockeye_cannot_do_is_refused_before_it_starts(machine, tmp_path, changes, message):
    with pytest.raises(HexaplaError, match=re.escape(message)):
        run(toy_job(tmp_path, **shrunk("liu", "sockeye", **changes)), machine, tmp_path)
    assert not (tmp_path / "checkpoints/sockeye.log").exists()
