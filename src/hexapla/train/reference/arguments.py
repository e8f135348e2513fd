"""A recipe as options of `sockeye-train`."""

import math

from hexapla.config.recipes import Recipe
from hexapla.train.reference.plan import BATCH_MULTIPLE, BUCKET_WIDTH, Plan

Options = dict[str, object]
"""By name. `True` is a bare flag, and `False` or `None` leaves the option out."""

_SCHEDULERS = {
    "linear": "linear-decay",
    "inverse-sqrt": "inv-sqrt-decay",
    "plateau": "plateau-reduce",
}


def recipe_options(recipe: Recipe, plan: Plan) -> Options:
    return _model(recipe, plan) | _optimiser(recipe, plan) | _batches(recipe, plan)


def command_line(options: Options) -> list[str]:
    return [
        f"--{name}" if value is True else f"--{name}={value}"
        for name, value in options.items()
        if value is not None and value is not False
    ]


def _model(recipe: Recipe, plan: Plan) -> Options:
    before, after = ("n", "dr") if recipe.layer_norm == "before" else ("", "drn")
    return {
        "num-layers": f"{recipe.encoder_layers}:{recipe.decoder_layers}",
        "transformer-model-size": recipe.width,
        "transformer-attention-heads": recipe.heads,
        "transformer-feed-forward-num-hidden": recipe.feed_forward,
        "transformer-preprocess": before,
        "transformer-postprocess": after,
        "weight-tying-type": "src_trg_softmax" if recipe.tie_embeddings else "none",
        "embed-dropout": recipe.embedding_dropout,
        "transformer-dropout-prepost": plan.dropout,
        "transformer-dropout-attention": recipe.attention_dropout,
        "transformer-dropout-act": recipe.activation_dropout,
    }


def _optimiser(recipe: Recipe, plan: Plan) -> Options:
    first, second = recipe.betas
    betas: Options = (
        {"optimizer-params": f"beta1:{first},beta2:{second}"}
        if recipe.engine == "sockeye-mxnet"
        else {"optimizer-betas": f"{first}:{second}"}
    )
    return betas | {
        "optimizer": recipe.optimizer,
        "label-smoothing": recipe.label_smoothing,
        "learning-rate-scheduler-type": _SCHEDULERS[recipe.schedule],
        "initial-learning-rate": _base_rate(recipe, plan),
        "learning-rate-warmup": plan.warmup,
        "learning-rate-reduce-num-not-improved": recipe.plateau_checks,
        "learning-rate-reduce-factor": recipe.plateau_factor,
        "gradient-clipping-type": "norm" if recipe.clip_norm else "none",
        "gradient-clipping-threshold": recipe.clip_norm,
    }


def _base_rate(recipe: Recipe, plan: Plan) -> float:
    """Sockeye's schedules decay during the warm-up too, so they peak below the rate they get."""
    if recipe.schedule == "inverse-sqrt":
        return recipe.learning_rate * math.sqrt(max(1, plan.warmup))
    if recipe.schedule == "linear" and plan.updates and plan.warmup < plan.updates:
        return recipe.learning_rate / (1 - plan.warmup / plan.updates)
    return recipe.learning_rate


def _batches(recipe: Recipe, plan: Plan) -> Options:
    return {
        "batch-size": recipe.batch_size,
        "batch-type": "sentence" if recipe.batch_unit == "sentences" else "word",
        "batch-sentences-multiple-of": BATCH_MULTIPLE,
        "bucket-width": BUCKET_WIDTH,
        "max-updates": plan.updates,
        "checkpoint-interval": plan.checkpoint_updates,
        "max-num-checkpoint-not-improved": recipe.patience,
    }
