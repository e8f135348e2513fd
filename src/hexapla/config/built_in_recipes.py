"""Hexapla's own recipes."""

from hexapla.config.paper_recipes import PAPER_RECIPES
from hexapla.config.recipes import Recipe

QUICK = Recipe(
    encoder_layers=2,
    decoder_layers=2,
    width=160,
    heads=4,
    feed_forward=320,
    tie_embeddings=False,
    optimizer="muon",
    learning_rate=5e-3,
    weight_decay=0.1,
    schedule="linear",
    warmup=0.02,
    head_start=True,
    guided_updates=1400,
    batch_size=1024,
    effort=2.8,
    real_last=0.45,
    keep="last",
    dropout="auto",
    sampled_softmax=1024,
)

STANDARD = Recipe(
    encoder_layers=4,
    decoder_layers=2,
    width=192,
    heads=4,
    feed_forward=640,
    tie_embeddings=False,
    optimizer="muon",
    learning_rate=5e-3,
    weight_decay=0.1,
    schedule="linear",
    warmup=0.02,
    head_start=True,
    guided_updates=2000,
    batch_size=2048,
    effort=24,
    real_last=0.45,
    checks=6,
    check_by="chrf",
    dropout="auto",
    sampled_softmax=2048,
)

BEST = Recipe(
    encoder_layers=5,
    decoder_layers=3,
    width=384,
    heads=6,
    feed_forward=1536,
    optimizer="muon",
    learning_rate=5e-3,
    weight_decay=0.05,
    schedule="linear",
    warmup=0.02,
    guided_updates=1000,
    batch_size=8192,
    effort=120,
    real_last=0.45,
    averaging=0.998,
    dropout="auto",
    bpe_dropout=0.05,
    r_drop=3,
    both_directions=True,
)

BUILT_IN_RECIPES = {"quick": QUICK, "standard": STANDARD, "best": BEST, **PAPER_RECIPES}
