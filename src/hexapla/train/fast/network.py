"""Sockeye's model for a job: its shape, its first weights, and its folder."""

import logging
from pathlib import Path

import numpy as np
import torch
from sockeye import constants, data_io, encoder, transformer
from sockeye.model import ModelConfig, SockeyeModel

from hexapla.config.recipes import Recipe
from hexapla.model.conversion import NEVER
from hexapla.train.encoding import UNKNOWN, Vocabularies
from hexapla.train.fast.checkpoints import write_tensors
from hexapla.train.pairs import Pairs

_FEWEST_POSITIONS = 256
_INITIAL_GAIN = 0.5
# A model with large tied embeddings starts out sure that each piece follows itself.
_TIED_SCALE = 0.4

# Sockeye logs its whole configuration for each model that it builds or saves.
logging.getLogger("sockeye").setLevel(logging.WARNING)


def build_model(
    recipe: Recipe, dropout: float, vocabularies: Vocabularies, pairs: Pairs, left_out: int
) -> SockeyeModel:
    """A model whose weights are yet to be set."""
    # Room for inputs longer than any in training, and for what BPE-dropout lengthens.
    positions = max(_FEWEST_POSITIONS, 2 * int(pairs.lengths.max()))
    before, after = ("n", "dr") if recipe.layer_norm == "before" else ("", "drn")

    def stack(layers: int) -> transformer.TransformerConfig:
        return transformer.TransformerConfig(
            model_size=recipe.width,
            attention_heads=recipe.heads,
            feed_forward_num_hidden=recipe.feed_forward,
            act_type=constants.RELU,
            num_layers=layers,
            dropout_attention=recipe.attention_dropout,
            dropout_act=recipe.activation_dropout,
            dropout_prepost=dropout,
            positional_embedding_type=constants.FIXED_POSITIONAL_EMBEDDING,
            preprocess_sequence=before,
            postprocess_sequence=after,
            max_seq_len_source=positions,
            max_seq_len_target=positions,
            depth_key_value=recipe.width,
        )

    sources, targets = map(len, vocabularies)
    statistics = _statistics(pairs, vocabularies, left_out)
    config = ModelConfig(
        config_data=data_io.DataConfig(statistics, positions, positions, 1, 1),
        vocab_source_size=sources,
        vocab_target_size=targets,
        config_embed_source=encoder.EmbeddingConfig(
            sources, recipe.width, recipe.embedding_dropout
        ),
        config_embed_target=encoder.EmbeddingConfig(
            targets, recipe.width, recipe.embedding_dropout
        ),
        config_encoder=stack(recipe.encoder_layers),
        config_decoder=stack(recipe.decoder_layers),
        weight_tying_type=(
            constants.WEIGHT_TYING_SRC_TRG_SOFTMAX
            if recipe.tie_embeddings
            else constants.WEIGHT_TYING_NONE
        ),
    )
    return SockeyeModel(config)


@torch.no_grad()
def initialise(model: SockeyeModel, frequencies: np.ndarray, parent: Path | None) -> None:
    """Random weights, or the parent's, under an output bias that knows the pieces' frequencies."""
    tied = model.output_layer.weight is model.embedding_target.embedding.weight
    scale = _TIED_SCALE if tied else 1
    for name, weight in model.named_parameters():
        if name.endswith("bias"):
            weight.zero_()
        elif is_layer_matrix(name, weight):
            torch.nn.init.xavier_uniform_(weight, _INITIAL_GAIN)
        elif weight.requires_grad and weight.ndim == 2:
            weight.normal_(std=scale * weight.shape[1] ** -0.5)
            weight[UNKNOWN] = 0
    counts = torch.from_numpy(frequencies)
    prior = (counts / counts.sum()).log().clamp(min=NEVER).float()
    bias = model.output_layer.bias.copy_(prior)
    if parent:
        inherited = torch.load(parent / constants.PARAMS_BEST_NAME, "cpu", weights_only=True)
        for name, weight in model.named_parameters():
            if weight.requires_grad:
                weight[: len(inherited[name])] = inherited[name]
        bias.copy_(torch.where(bias > NEVER, bias, prior))


def is_layer_matrix(name: str, weight: torch.Tensor) -> bool:
    return weight.ndim == 2 and ".layers." in name


def write_model(
    config: ModelConfig, weights: dict[str, torch.Tensor], vocabularies: Vocabularies, folder: Path
) -> None:
    """Writes a Sockeye model folder. `weights` are the trained ones, by name."""
    model = SockeyeModel(config)
    model.set_parameters(weights)
    folder.mkdir(parents=True, exist_ok=True)
    model.save_config(str(folder))
    model.save_version(str(folder))
    vocabularies.write(folder)
    # Not `save_parameters`: keys and values are trained in the interleaved order of saved models.
    write_tensors(model.state_dict(), folder / constants.PARAMS_BEST_NAME)


def _statistics(pairs: Pairs, vocabularies: Vocabularies, left_out: int) -> data_io.DataStatistics:
    """Decoders take their limit on a translation's length from these."""
    source, target = pairs.lengths
    return data_io.DataStatistics(
        num_sents=len(source),
        num_discarded=left_out,
        num_tokens_source=int(source.sum()),
        num_tokens_target=int(target.sum()),
        num_unks_source=0,
        num_unks_target=0,
        max_observed_len_source=int(source.max()),
        max_observed_len_target=int(target.max()),
        size_vocab_source=len(vocabularies.source),
        size_vocab_target=len(vocabularies.target),
        length_ratio_mean=float((target / source).mean()),
        length_ratio_std=float((target / source).std()),
        buckets=[],
        num_sents_per_bucket=[],
        average_len_target_per_bucket=[],
    )
