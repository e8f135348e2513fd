"""Attention over packed rows, on the weights of Sockeye's modules, in their saved order."""

from typing import Any

import torch
from sockeye import layers
from torch import Tensor, nn
from torch.nn import functional


class _Attention(nn.Module):
    def __init__(self, original: layers.MultiHeadAttentionBase, fused: bool) -> None:
        super().__init__()
        self.fused = fused
        self.ff_out = original.ff_out
        self.dropout = original.dot_att.dropout

    def attend(self, queries: Tensor, keys_and_values: Tensor, mask: Tensor) -> Tensor:
        """The mask has the shape (rows, heads, query width, key width)."""
        dropout = self.dropout if self.training else None
        if self.fused:
            query, (key, value) = _by_head(queries, keys_and_values, mask)
            rate = dropout.p if dropout else 0
            mixed = functional.scaled_dot_product_attention(query, key, value, mask, rate)
            return self.ff_out(mixed.transpose(1, 2).reshape(queries.shape))
        noise = dropout(torch.ones_like(mask)).flatten(0, 1) if dropout else None
        return self.ff_out(_ByProducts.apply(queries, keys_and_values, mask, noise))


class SelfAttention(_Attention):
    def __init__(self, original: layers.MultiHeadSelfAttention, fused: bool) -> None:
        super().__init__(original, fused)
        self.ff_in = original.ff_in

    def forward(self, inputs: Tensor, mask: Tensor, **_: None) -> tuple[Tensor, None]:
        width = inputs.shape[-1]
        queries, keys_and_values = self.ff_in(inputs).split([width, 2 * width], -1)
        return self.attend(queries, keys_and_values, mask), None


class CrossAttention(_Attention):
    def __init__(self, original: layers.MultiHeadAttention, fused: bool) -> None:
        super().__init__(original, fused)
        self.ff_q, self.ff_kv = original.ff_q, original.ff_kv

    def forward(self, queries: Tensor, key_values: Tensor, mask: Tensor, **_: None) -> Tensor:
        return self.attend(self.ff_q(queries), self.ff_kv(key_values), mask)


def _by_head(queries: Tensor, keys_and_values: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """Views of shape (rows, heads, width, depth), and (2, rows, heads, width, depth)."""
    rows, heads, query_width, key_width = mask.shape
    return (
        queries.view(rows, query_width, heads, -1).transpose(1, 2),
        keys_and_values.view(rows, key_width, heads, 2, -1).permute(3, 0, 2, 1, 4),
    )


class _ByProducts(torch.autograd.Function):
    """Plain batched products: torch's fused CPU kernel has a far slower backward pass in bf16.

    The gradient is written out because autograd's takes three times the operations.
    """

    @staticmethod
    def forward(
        saved: Any, queries: Tensor, keys_and_values: Tensor, mask: Tensor, noise: Tensor | None
    ) -> Tensor:
        query, both = _by_head(queries, keys_and_values, mask)
        saved.shape = query.shape
        query, (key, value) = query.flatten(0, 1), both.flatten(1, 2)
        scale = query.shape[-1] ** -0.5
        shares = torch.baddbmm(mask.flatten(0, 1), query, key.mT, alpha=scale).softmax(-1)
        saved.save_for_backward(query, key, value, shares, noise)
        mixed = torch.bmm(shares if noise is None else shares * noise, value)
        return mixed.view(saved.shape).transpose(1, 2).reshape(queries.shape)

    @staticmethod
    def backward(saved: Any, error: Tensor) -> tuple[Tensor, Tensor, None, None]:
        query, key, value, shares, noise = saved.saved_tensors
        rows, heads, _, depth = saved.shape
        by_head = error.reshape(rows, -1, heads, depth).transpose(1, 2).flatten(0, 1)
        to_both = key.new_empty(2, *key.shape)
        torch.bmm((shares if noise is None else shares * noise).mT, by_head, out=to_both[1])
        # Scaling inside a product costs nothing.
        to_shares = torch.empty_like(shares).baddbmm_(by_head, value.mT, beta=0, alpha=depth**-0.5)
        if noise is not None:
            to_shares *= noise
        to_scores = torch.ops.aten._softmax_backward_data(to_shares, shares, -1, shares.dtype)
        torch.bmm(to_scores.mT, query, out=to_both[0])
        to_query = torch.bmm(to_scores, key).view(saved.shape).transpose(1, 2)
        to_both = to_both.view(2, rows, heads, -1, depth).permute(1, 3, 2, 0, 4)
        return to_query.reshape(error.shape), to_both.reshape(-1, 2 * heads * depth), None, None
