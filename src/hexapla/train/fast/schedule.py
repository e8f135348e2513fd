"""The settings that change from update to update."""

import math
from typing import NamedTuple

from hexapla.config.recipes import Recipe


class Dials(NamedTuple):
    rate: float
    guidance: float = 0
    averaging: float = 1
    """The share of the new weights in the average."""


def dials(recipe: Recipe, update: int, total: int | None, plateaus: int) -> Dials:
    """Updates count from 1."""
    guided = min(recipe.guided_updates, total // 2) if total else recipe.guided_updates
    return Dials(
        rate=learning_rate(recipe, update, total, plateaus),
        guidance=1 - update / guided if update < guided else 0,
        # Early on the average is short, so that it forgets the random first weights.
        averaging=max(1 - recipe.averaging, 9 / (update + 8)),
    )


def learning_rate(recipe: Recipe, update: int, total: int | None, plateaus: int) -> float:
    """A recipe that needs a `total` always has one."""
    warmup = max(1, recipe.warmup if recipe.warmup >= 1 else recipe.warmup * (total or 0))
    if update <= warmup:
        share = update / warmup
    elif recipe.schedule == "linear" and total:
        share = (total + 1 - update) / (total + 1 - warmup)
    elif recipe.schedule == "inverse-sqrt":
        share = math.sqrt(warmup / update)
    else:
        share = recipe.plateau_factor**plateaus
    return recipe.learning_rate * share
