"""Which settings of a recipe each engine can honour."""

import yaml

from hexapla.config.recipes import Recipe
from hexapla.errors import HexaplaError

# This lists what Sockeye has, not what it lacks, so a new setting is refused until it is mapped.
_IN_BOTH_SOCKEYES = frozenset(
    (
        *("engine", "encoder_layers", "decoder_layers", "width", "heads", "feed_forward"),
        *("layer_norm", "tie_embeddings", "learning_rate", "betas", "label_smoothing"),
        *("schedule", "warmup", "plateau_checks", "plateau_factor", "batch_size", "batch_unit"),
        *("epochs", "updates", "effort", "checkpoint_updates", "checks", "patience"),
        *("dropout", "embedding_dropout", "attention_dropout", "activation_dropout"),
        *("max_tokens", "both_directions", "parent", "beam"),
    )
)
_HONOURED = {
    "sockeye": _IN_BOTH_SOCKEYES | {"clip_norm"},
    # Sockeye 2.3.24 accepts the option for clipping by norm, and never applies it.
    "sockeye-mxnet": _IN_BOTH_SOCKEYES,
}
# The value that turns a setting off, where that is not its default.
_OFF = {"optimizer": "adam", "clip_norm": None}


def check_engine(recipe: Recipe) -> None:
    """Refuses a recipe with a setting that its engine would ignore."""
    if recipe.engine == "fast":
        return
    lacking = {
        name: off
        for name, field in type(recipe).model_fields.items()
        if name not in _HONOURED[recipe.engine]
        and getattr(recipe, name) != (off := _OFF.get(name, field.default))
    }
    if lacking:
        given = _as_yaml({name: getattr(recipe, name) for name in lacking})
        raise HexaplaError(
            f"engine: {recipe.engine} cannot train with {given}. "
            f"Set {_as_yaml(lacking)} in the recipe, or use engine: fast."
        )


def _as_yaml(settings: dict[str, object]) -> str:
    return yaml.safe_dump(settings, default_flow_style=True, sort_keys=False, width=1000).strip()
