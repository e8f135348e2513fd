"""Packed rows through Sockeye's encoder and decoder."""

import torch
from sockeye.model import SockeyeModel
from torch import Tensor, nn

from hexapla.train.fast.packing import IDS, POSITIONS, PREVIOUS_IDS, SENTENCES

# Finite, or a row of padding would give NaN.
_BLOCKED = -1e4


def decoder_states(
    model: SockeyeModel, source: Tensor, target: Tensor, dtype: torch.dtype
) -> Tensor:
    """What the output layer reads, for each place in the target rows. No pair sees another."""
    heads = model.config.config_encoder.attention_heads

    def mask(queries: Tensor, keys: Tensor, causal: bool = False) -> Tensor:
        blocked = queries[SENTENCES].to(dtype)[:, :, None] - keys[SENTENCES].to(dtype)[:, None]
        blocked = blocked.abs_()
        if causal:
            blocked += torch.ones_like(blocked[0]).triu(1)
        return blocked.mul_(_BLOCKED)[:, None].expand(-1, heads, -1, -1).contiguous()

    def embed(embedding: nn.Module, stack: nn.Module, ids: Tensor, positions: Tensor) -> Tensor:
        states = stack.pos_embedding(embedding(ids[..., None]), positions).flatten(0, 1).to(dtype)
        return stack.dropout(states) if stack.config.dropout_prepost else states

    memory = embed(model.embedding_source, model.encoder, source[IDS], source[POSITIONS])
    own = mask(source, source)
    for layer in model.encoder.layers:
        memory = layer(memory, own)
    memory = model.encoder.final_process(memory)

    states = embed(model.embedding_target, model.decoder, target[PREVIOUS_IDS], target[POSITIONS])
    own, across = mask(target, target, causal=True), mask(target, source)
    for layer in model.decoder.layers:
        states, _ = layer(states, own, memory, across, None)
    return model.decoder.final_process(states)
