"""The learning rate at each update."""

import math

from hexapla.config.recipes import Recipe


def learning_rate(recipe: Recipe, update: int, total: int | None, plateaus: int) -> float:
    """Updates count from 1. A recipe that needs a `total` always has one."""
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
