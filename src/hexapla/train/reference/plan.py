"""A recipe's epochs and shares as numbers of updates, counted as Sockeye batches the data."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hexapla.config.recipes import Recipe
from hexapla.train.encoding import Pieces

BUCKET_WIDTH = 8
BATCH_MULTIPLE = 8


@dataclass(frozen=True)
class Plan:
    updates: int | None
    """Absent where only `patience` ends the training."""
    warmup: int
    checkpoint_updates: int
    dropout: float


def plan_training(recipe: Recipe, pairs: Iterable[Pieces], words: int) -> Plan:
    epoch = _updates_in_epoch(recipe, pairs)
    limits = [recipe.updates] if recipe.updates else []
    if epochs := recipe.epochs_for(words):
        limits.append(math.ceil(epochs * epoch))
    updates = min(limits, default=0)
    return Plan(
        updates=updates or None,
        warmup=round(recipe.warmup * updates if recipe.warmup < 1 else recipe.warmup),
        checkpoint_updates=recipe.checkpoint_updates or math.ceil(updates / recipe.checks),
        dropout=recipe.dropout_for(updates / epoch),
    )


def _updates_in_epoch(recipe: Recipe, pairs: Iterable[Pieces]) -> int:
    """Sockeye batches each bucket alone, and fills its last batch with repeats."""
    buckets: dict[int, list[int]] = defaultdict(list)
    for source, target in pairs:
        # Each side gains one marker: the end of the source, and the start of the target.
        buckets[max(len(source), len(target)) // BUCKET_WIDTH].append(len(target) + 1)
    return sum(math.ceil(len(bucket) / _batch_pairs(recipe, bucket)) for bucket in buckets.values())


def _batch_pairs(recipe: Recipe, target_lengths: list[int]) -> int:
    if recipe.batch_unit == "sentences":
        return recipe.batch_size
    pairs = recipe.batch_size / (sum(target_lengths) / len(target_lengths))
    return BATCH_MULTIPLE * max(1, round(pairs / BATCH_MULTIPLE))
