"""Packed rows through Sockeye's encoder and decoder."""

from typing import TypeAlias

import torch
from sockeye.decoder import TransformerDecoder
from sockeye.encoder import TransformerEncoder
from sockeye.model import SockeyeModel
from torch import Tensor, nn

from hexapla.train.fast.masks import attention_masks
from hexapla.train.fast.packing import IDS, POSITIONS, PREVIOUS_IDS

Stack: TypeAlias = TransformerEncoder | TransformerDecoder


def decoder_states(
    model: SockeyeModel,
    source: Tensor,
    target: Tensor,
    dtype: torch.dtype,
    guidance: Tensor | None = None,
) -> Tensor:
    """What the output layer reads, for each place in the target rows."""
    masks = attention_masks(source, target, model.encoder.config.attention_heads, dtype, guidance)

    def embed(embedding: nn.Module, stack: Stack, ids: Tensor, positions: Tensor) -> Tensor:
        states = stack.pos_embedding(embedding(ids[..., None]), positions).flatten(0, 1).to(dtype)
        return stack.dropout(states) if stack.config.dropout_prepost else states

    memory = embed(model.embedding_source, model.encoder, source[IDS], source[POSITIONS])
    for layer in model.encoder.layers:
        memory = layer(memory, masks.source)
    memory = model.encoder.final_process(memory)

    states = embed(model.embedding_target, model.decoder, target[PREVIOUS_IDS], target[POSITIONS])
    for layer in model.decoder.layers:
        states, _ = layer(states, masks.target, memory, masks.across, None)
    return model.decoder.final_process(states)
