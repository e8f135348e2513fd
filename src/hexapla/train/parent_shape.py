"""A model that starts from a parent has the parent's shape, whatever its recipe says."""

from pathlib import Path

from sockeye import constants
from sockeye.model import SockeyeModel

from hexapla.config.recipes import Recipe


def with_parents_shape(recipe: Recipe, parent: Path) -> Recipe:
    """Also without the aids to a start from nothing, which would undo what the parent knows."""
    config = SockeyeModel.load_config(str(parent / constants.CONFIG_NAME))
    stack = config.config_encoder
    shape = {
        "encoder_layers": stack.num_layers,
        "decoder_layers": config.config_decoder.num_layers,
        "width": stack.model_size,
        "heads": stack.attention_heads,
        "feed_forward": stack.feed_forward_num_hidden,
        "layer_norm": "before" if "n" in stack.preprocess_sequence else "after",
        "tie_embeddings": config.weight_tying_type == constants.WEIGHT_TYING_SRC_TRG_SOFTMAX,
    }
    return recipe.model_copy(update=shape | {"head_start": False, "guided_updates": 0})
