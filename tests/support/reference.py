"""The papers' recipes, shrunk until a reference engine learns the toy language in seconds."""

from hexapla.config.paper_recipes import PAPER_RECIPES

SHRUNK = {
    "encoder_layers": 1,
    "decoder_layers": 1,
    "width": 32,
    "heads": 2,
    "feed_forward": 64,
    "batch_size": 32,
    "learning_rate": 0.01,
    "warmup": 50,
    "updates": 400,
    "epochs": None,
    "checkpoint_updates": 50,
    "dropout": 0.01,
    "embedding_dropout": 0,
    "attention_dropout": 0,
    "activation_dropout": 0,
}


def shrunk(base, engine, **changes):
    """The settings of a recipe, as keywords for `toy_job`."""
    return PAPER_RECIPES[base].model_dump() | SHRUNK | {"engine": engine} | changes
