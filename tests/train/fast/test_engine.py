"""Whole trainings on the toy pair."""

import dataclasses
import logging
import os
import subprocess
import sys

import pytest
import torch

from hexapla.decode.translator import Translator
from hexapla.errors import HexaplaError
from hexapla.files import read_json, read_rows, write_rows
from hexapla.model.manifest import read_manifest
from hexapla.segment.segmenter import Segmenter
from hexapla.train.fast import progress
from hexapla.train.fast.engine import train
from hexapla.train.job import Machine
from hexapla.train.sockeye_install import sockeye_folder
from hexapla.train.store import trained_model
from tests.support.tiny_model import tiny_model, toy_job, toy_pairs


@pytest.fixture(scope="module")
def model(tmp_path_factory, environments):
    return tiny_model(tmp_path_factory.mktemp("toy"), environments)


@pytest.fixture
def run(tmp_path, environments):
    """Trains afresh, and gives the outcome and the weights' bytes."""

    def run(job=None, threads=1, **options):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        job = job or toy_job(folder, **{"pairs": 200, "updates": 6} | options)
        outcome = train(job, Machine(environments, threads, "cpu"), folder, folder / "model")
        return outcome, (folder / "model" / "params.best").read_bytes()

    return run


def accuracy(model, direction="swh-eng"):
    sources, references = zip(*toy_pairs(50, 7, direction), strict=True)
    translations = Translator(model, threads=1, device="cpu").translate(sources)
    return sum(map(str.__eq__, translations, references)) / len(references)


def add_rows(path, *rows):
    write_rows(path, [*read_rows(path), *rows])


def test_the_model_learns(model):
    curve = read_manifest(model).training["curve"]
    assert [point["update"] for point in curve] == [63, 126, 189, 250]
    assert curve[-1]["dev_loss"] < 0.2 < curve[0]["train_loss"]
    assert accuracy(model) >= 0.9


def test_sockeye_translate_agrees_with_our_decoder(model, environments):
    segmenter = Segmenter.load(model / "segmenter.json")
    sources = [source for source, _ in toy_pairs(20, 7)]
    result = subprocess.run(
        [sys.executable, "-m", "sockeye.translate", "--use-cpu", "--models", model],
        input="".join(" ".join(segmenter.segment(line, "swh")) + "\n" for line in sources),
        env=os.environ | {"PYTHONPATH": str(sockeye_folder(environments))},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    theirs = [segmenter.undo(line.split(), "eng") for line in result.stdout.splitlines()]
    assert theirs == list(Translator(model, threads=1, device="cpu").translate(sources))


def test_a_papers_kind_of_recipe_learns_without_bf16(tmp_path, environments, monkeypatch):
    monkeypatch.setenv("HEXAPLA_BF16", "0")
    model = tiny_model(
        tmp_path,
        environments,
        optimizer="adam",
        learning_rate=1e-2,
        schedule="inverse-sqrt",
        warmup=50,
        updates=400,
        layer_norm="after",
        tie_embeddings=False,
        batch_size=64,
        batch_unit="sentences",
    )
    assert read_manifest(model).training["hardware"].endswith("1 thread, fp32")
    assert "two" not in read_json(model / "vocab.src.0.json")
    assert accuracy(model) >= 0.8


@pytest.mark.parametrize("threads", [1, 2])
def test_the_seed_decides_the_model(run, threads):
    options = {"scheme": "bpe-30", "bpe_dropout": 0.1, "dropout": 0.1, "updates": 3}
    first, again, other = (run(threads=threads, seed=seed, **options)[1] for seed in (1, 1, 2))
    assert torch.get_num_threads() == threads
    assert first == again != other


@pytest.mark.parametrize(
    "change",
    [
        {"embedding_dropout": 0.2},
        {"attention_dropout": 0.2},
        {"activation_dropout": 0.2},
        {"dropout": 0.3},
        {"bpe_dropout": 0.2},
        {"r_drop": 3},
        {"averaging": 0.9},
        {"guided_updates": 100},
        {"label_smoothing": 0},
        {"weight_decay": 0.1},
        {"clip_norm": 0.01},
        {"betas": (0.5, 0.9)},
        {"schedule": "plateau"},
        {"sampled_softmax": 8, "batch_size": 8},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_setting_changes_the_model(run, change):
    shared = {"scheme": "bpe-30", "dropout": 0.1, "batch_size": change.get("batch_size", 512)}
    assert run(**shared)[1] != run(**shared | change)[1]


def test_real_pairs_last_outweigh_more_synthetic_ones(tmp_path, environments):
    def trained(name, real_last):
        job = toy_job(tmp_path / name, pairs=500, real_last=real_last)
        wrong = [(source, "Ten ten.", "synthetic") for source, _ in toy_pairs(1500, seed=3)]
        add_rows(job.train, *(("swh-eng", *row) for row in wrong))
        return trained_model(job, Machine(environments, 1, "cpu"), tmp_path / "store")

    assert accuracy(trained("drowned", 0)) < 0.2
    assert accuracy(trained("last", 0.7)) > 0.7


def test_real_last_changes_nothing_without_synthetic_pairs(run):
    assert run(real_last=0.5)[1] == run()[1]


def test_a_head_start_speeds_early_learning(run):
    plain, helped = (
        run(pairs=1000, updates=15, tie_embeddings=False, head_start=on, guided_updates=100 * on)[0]
        for on in (False, True)
    )
    assert helped.curve[-1]["dev_loss"] < 0.8 * plain.curve[-1]["dev_loss"]


def test_the_tightest_limit_ends_the_training(run):
    batches = {"batch_size": 20, "batch_unit": "sentences", "effort": 50}
    assert run(epochs=1, updates=None, **batches)[0].updates == 10
    assert run(epochs=1.5, updates=100, **batches)[0].updates == 15
    assert run(epochs=2, updates=3, **batches)[0].updates == 3


def test_minutes_become_updates(run):
    outcome, _ = run(updates=None, minutes=1 / 60)
    assert outcome.updates == outcome.curve[-1]["update"] >= 1
    assert outcome.seconds < 30


def test_patience_stops_a_training_and_the_best_checkpoint_is_kept(run, tmp_path):
    options = {"schedule": "plateau", "warmup": 5, "checkpoint_updates": 5, "patience": 3}
    job = toy_job(tmp_path, updates=None, **options)
    # The better the model learns, the worse it does on wrong translations.
    sources, targets = zip(*toy_pairs(50), strict=True)
    write_rows(job.dev, [("swh-eng", *pair) for pair in zip(sources, targets[::-1], strict=True)])
    outcome, weights = run(job)
    best = min(outcome.curve, key=lambda point: point["dev_loss"])["update"]
    assert outcome.updates == best + 3 * 5

    def weights_under(**changes):
        return run(dataclasses.replace(job, recipe=job.recipe.model_copy(update=changes)))[1]

    assert weights_under(updates=best) == weights_under(keep="last") == weights
    assert (
        weights_under(updates=best + 5) == weights != weights_under(updates=best + 5, keep="last")
    )


def test_checkpoints_can_be_chosen_by_chrf(run):
    outcome, _ = run(pairs=1000, updates=150, checks=10, check_by="chrf", averaging=0.8)
    assert outcome.curve[0]["dev_chrf"] < 70 < 90 < outcome.curve[-1]["dev_chrf"]


def test_long_pairs_train_unless_max_tokens_leaves_them_out(run, tmp_path):
    job = toy_job(tmp_path, pairs=100, epochs=1)
    add_rows(job.train, ("swh-eng", "moja " * 299 + "moja", "one " * 299 + "one"))
    outcome, _ = run(job)
    assert (outcome.pairs, outcome.left_out) == (101, 0)
    limited = dataclasses.replace(job, recipe=job.recipe.model_copy(update={"max_tokens": 299}))
    outcome, _ = run(limited)
    assert (outcome.pairs, outcome.left_out) == (100, 1)

    add_rows(job.train, ("swh-eng", "tatu " * 3000 + "tatu", "three"))
    with pytest.raises(HexaplaError, match=r"train.tsv, line 102: .*'tatu tatu.*max_tokens"):
        run(job)


def test_empty_files(run, tmp_path):
    job = toy_job(tmp_path, updates=3)
    job.dev.write_text("")
    assert set(run(job)[0].curve[-1]) == {"update", "seconds", "train_loss"}
    job.train.write_text("")
    with pytest.raises(HexaplaError, match="no pair to train on"):
        run(job)


def test_a_dev_set_of_unknown_words_is_no_divergence(run, tmp_path):
    job = toy_job(tmp_path, updates=3)
    write_rows(job.dev, [("swh-eng", "Habari gani?", "moja Greetings"), ("swh-eng", "Moja", "")])
    assert run(job)[0].curve[-1]["dev_loss"] < 5


def test_a_diverged_run_fails_clearly(run):
    with pytest.raises(HexaplaError, match=r"diverged.*learning_rate \(1000\)"):
        run(learning_rate=1000)


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_asking_for_a_missing_gpu_is_an_error(tmp_path, environments):
    with pytest.raises(HexaplaError, match="asks for a GPU"):
        train(toy_job(tmp_path), Machine(environments, 1, "cuda"), tmp_path, tmp_path / "model")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_the_model_learns_on_a_gpu(tmp_path, environments):
    job = toy_job(tmp_path, dropout=0.05, r_drop=1, averaging=0.9, updates=400)
    outcome = train(job, Machine(environments, 1, "cuda"), tmp_path, tmp_path / "model")
    assert outcome.curve[-1]["dev_loss"] < 0.3


def test_progress_is_logged(run, caplog, monkeypatch):
    monkeypatch.setattr(progress, "INTERVAL_SECONDS", 0)
    with caplog.at_level(logging.INFO):
        run(updates=4)
    (line,) = (line for line in caplog.messages if line.startswith("50%, update 2 of 4"))
    assert all(part in line for part in ("loss", "tokens/s", "s left"))


def test_a_child_starts_from_its_parent_and_learns_new_pieces(model, tmp_path, environments):
    ignored = {"width": 64, "head_start": True}

    def child(name, **options):
        return tiny_model(tmp_path / name, environments, parent=model, **ignored | options)

    assert accuracy(child("untouched", updates=1, learning_rate=1e-6)) == accuracy(model)

    italian = child("italian", directions=["swh-ita"], updates=120)
    old, new = (read_json(folder / "vocab.trg.0.json") for folder in (model, italian))
    assert old.items() < new.items()
    assert accuracy(italian, "swh-ita") >= 0.9
