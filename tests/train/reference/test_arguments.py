"""The options, as Sockeye's own parser, schedulers and batching understand them."""

import argparse
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.config.paper_recipes import PAPER_RECIPES
from hexapla.config.recipes import Recipe
from hexapla.train.encoding import Pieces
from hexapla.train.reference.arguments import command_line, recipe_options
from hexapla.train.reference.plan import plan_training

pytestmark = pytest.mark.usefixtures("environments")

PAIRS = [Pieces(["a"] * 5, ["b"] * 5)] * 1600


def recipe(base="liu", **changes):
    return Recipe(**PAPER_RECIPES[base].model_dump() | {"engine": "sockeye"} | changes)


def parsed(recipe):
    from sockeye import arguments

    parser = argparse.ArgumentParser()
    arguments.add_model_parameters(parser)
    arguments.add_training_args(parser)
    arguments.add_bucketing_args(parser)
    plan = plan_training(recipe, PAIRS, words=250_000)
    return vars(parser.parse_args(command_line(recipe_options(recipe, plan))))


def test_liu_is_appendix_a1():
    expected = {
        "num_layers": (4, 4),
        "transformer_model_size": (256, 256),
        "transformer_feed_forward_num_hidden": (1024, 1024),
        "transformer_attention_heads": (4, 4),
        "transformer_activation_type": ("relu", "relu"),
        "transformer_dropout_prepost": (0.3, 0.3),
        "transformer_dropout_attention": (0, 0),
        "batch_size": 16,
        "batch_type": "sentence",
        "max_updates": 120_000,
        "learning_rate_warmup": 4000,
        "initial_learning_rate": pytest.approx(0.06325, abs=1e-5),
        "label_smoothing": 0.1,
        "gradient_clipping_type": "norm",
        "gradient_clipping_threshold": 1,
        "optimizer": "adam",
        "optimizer_betas": (0.9, 0.98),
    }
    options = parsed(recipe())
    assert {name: options[name] for name in expected} == expected


@pytest.mark.parametrize("schedule", ["linear", "inverse-sqrt", "plateau"])
@pytest.mark.parametrize("warmup", [0, 0.25, 100])
def test_every_schedule_peaks_at_the_recipes_rate(schedule, warmup):
    from sockeye.lr_scheduler import get_lr_scheduler

    options = parsed(recipe(schedule=schedule, warmup=warmup, updates=1000))
    kind, settings = get_lr_scheduler(
        options["learning_rate_scheduler_type"],
        options["initial_learning_rate"],
        options["learning_rate_reduce_factor"],
        options["learning_rate_reduce_num_not_improved"],
        options["learning_rate_warmup"],
        options["max_updates"],
    )
    scheduler = kind(argparse.Namespace(param_groups=[{}]), **settings)
    rates = [scheduler.step() or scheduler.get_last_lr()[0] for _ in range(1000)]
    assert max(rates) == pytest.approx(1e-3, rel=2e-3)
    assert rates.index(max(rates)) + 1 == {0: 1, 0.25: 250, 100: 100}[warmup]


@pytest.mark.parametrize(
    ("changes", "updates", "interval"),
    [
        ({"epochs": 2.5}, 250, 63),
        ({"epochs": 2.5, "updates": 40, "checks": 2}, 40, 20),
        ({"effort": 3}, 600, 150),
        ({"patience": 2, "checkpoint_updates": 7}, None, 7),
    ],
)
def test_limits_become_updates(changes, updates, interval):
    options = parsed(recipe(**{"updates": None, "checkpoint_updates": None} | changes))
    assert (options["max_updates"], options["checkpoint_interval"]) == (updates, interval)


@given(
    st.lists(st.tuples(st.integers(1, 40), st.integers(1, 40)), min_size=1, max_size=30),
    st.sampled_from([("sentences", 3), ("tokens", 64), ("tokens", 300)]),
)
def test_an_epoch_has_as_many_updates_as_sockeye_makes(lengths, batch):
    from sockeye import data_io

    unit, size = batch
    lengths = lengths * 7
    longest = max(map(max, lengths)) + 1
    buckets = data_io.define_parallel_buckets(longest, longest, 8, bucket_scaling=False)
    targets = [[] for _ in buckets]
    for source, target in lengths:
        targets[data_io.get_parallel_bucket(buckets, source + 1, target + 1)[0]].append(target + 1)
    means = [sum(bucket) / len(bucket) if bucket else None for bucket in targets]
    kind = {"sentences": "sentence", "tokens": "word"}[unit]
    sizes = data_io.define_bucket_batch_sizes(buckets, size, kind, means, 8)
    batches = sum(math.ceil(len(t) / s.batch_size) for t, s in zip(targets, sizes, strict=True))

    pairs = [Pieces(["a"] * source, ["b"] * target) for source, target in lengths]
    one_epoch = recipe(epochs=1, batch_unit=unit, batch_size=size)
    assert plan_training(one_epoch, pairs, words=1).updates == batches
