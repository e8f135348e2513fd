"""The papers' recipes."""

from hexapla.config.recipes import Recipe

PAPER_RECIPES: dict[str, Recipe] = {}
