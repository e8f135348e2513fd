"""Hexapla's own recipes."""

from hexapla.config.paper_recipes import PAPER_RECIPES
from hexapla.config.recipes import Recipe

QUICK = Recipe(
    encoder_layers=3,
    decoder_layers=2,
    width=128,
    heads=4,
    feed_forward=512,
    optimizer="muon",
    learning_rate=1e-2,
    weight_decay=0.01,
    schedule="linear",
    warmup=0.05,
    batch_size=2048,
    epochs=5,
)

BUILT_IN_RECIPES = {"quick": QUICK, **PAPER_RECIPES}
