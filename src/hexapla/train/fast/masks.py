"""What attention may look at in packed rows, and where it is steered early in a training."""

from typing import NamedTuple

import torch
from torch import Tensor

from hexapla.train.fast.packing import LENGTHS, POSITIONS, SENTENCES

# Finite, or a row of padding would give NaN.
_BLOCKED = -1e4
# Full guidance takes this from the first head's score for each place of distance, half of it from
# the second head's, and so on.
_PER_PLACE = 1.0
# It takes this from a score between the start of one sentence and the end of the other.
_PER_SENTENCE = 8.0


class Masks(NamedTuple):
    """Added to scores. Each has the shape (rows, heads, query width, key width)."""

    source: Tensor
    target: Tensor
    across: Tensor


def attention_masks(
    source: Tensor, target: Tensor, heads: int, dtype: torch.dtype, guidance: Tensor | None
) -> Masks:
    """No pair sees another, and no target piece sees a later one.

    `guidance`, from 0 to 1, draws attention to near neighbours, and to the same part of the other
    sentence. A model takes many updates to find those places by itself.
    """

    def apart(queries: Tensor, keys: Tensor) -> Tensor:
        return (queries[:, None, :, None] - keys[:, None, None]).abs_()

    def blocked(queries: Tensor, keys: Tensor) -> Tensor:
        return apart(queries[SENTENCES].float(), keys[SENTENCES].float()).mul_(_BLOCKED)

    def within(side: Tensor, causal: bool) -> Tensor:
        places = torch.arange(side.shape[-1], device=side.device)
        behind = places[:, None] - places
        bias = ((behind < 0) * (_BLOCKED * causal)).expand(heads, -1, -1)
        if guidance is not None:
            slopes = 0.5 ** torch.arange(heads, device=side.device)[:, None, None]
            bias = bias - behind.abs() * (slopes * guidance * _PER_PLACE)
        return blocked(side, side).to(dtype) + bias.to(dtype)

    across = blocked(target, source)
    if guidance is not None:
        shares = ((side[POSITIONS] + 0.5) / side[LENGTHS].clamp(min=1) for side in (target, source))
        across -= apart(*shares).mul_(guidance * _PER_SENTENCE)
    return Masks(
        within(source, causal=False),
        within(target, causal=True),
        across.to(dtype).expand(-1, heads, -1, -1).contiguous(),
    )
