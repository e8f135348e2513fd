"""Stand-ins for those of Sockeye's modules that are slow on packed rows, on the same weights."""

import torch
from sockeye import layers
from sockeye.model import SockeyeModel
from torch import Tensor, nn
from torch.nn import functional

from hexapla.train.fast.hardware import Hardware

_NOISE_SIZE = 1 << 21


def speed_up(model: SockeyeModel, hardware: Hardware) -> None:
    """Afterwards the layers take tokens as (rows * width, model width), and additive masks."""
    for parent in list(model.modules()):
        for name, module in parent.named_children():
            if isinstance(module, layers.MultiHeadSelfAttention):
                setattr(parent, name, SelfAttention(module))
            elif isinstance(module, layers.MultiHeadAttention):
                setattr(parent, name, CrossAttention(module))
    if hardware.is_gpu:
        return
    noise: dict[float, Tensor] = {}
    for parent in list(model.modules()):
        for name, module in parent.named_children():
            if isinstance(module, nn.Dropout) and module.p:
                if module.p not in noise:
                    noise[module.p] = module(torch.ones(_NOISE_SIZE)).to(hardware.dtype)
                setattr(parent, name, SlicedDropout(noise[module.p]))
            elif isinstance(module, nn.Embedding):
                module.sparse = True


class SlicedDropout(nn.Module):
    """Cuts each mask from a random place in one long one: a CPU is slow to draw random numbers."""

    def __init__(self, noise: Tensor) -> None:
        super().__init__()
        self.noise = noise

    def forward(self, data: Tensor) -> Tensor:
        if not self.training:
            return data
        size = data.numel()
        if size > len(self.noise) // 2:
            halves = data.flatten().chunk(2)
            return torch.cat([self(half) for half in halves]).view_as(data)
        start = int(torch.randint(len(self.noise) - size, ()))
        return data * self.noise[start : start + size].view(data.shape)


class _Attention(nn.Module):
    def __init__(self, original: layers.MultiHeadAttentionBase) -> None:
        super().__init__()
        self.heads = original.heads
        self.ff_out = original.ff_out
        self.dropout = original.dot_att.dropout or nn.Dropout(0)

    def attend(self, queries: Tensor, keys_and_values: Tensor, mask: Tensor) -> Tensor:
        """The mask has the shape (rows, heads, query width, key width)."""
        rows, heads, query_width, key_width = mask.shape
        query = queries.view(rows, query_width, heads, -1).transpose(1, 2)
        key, value = keys_and_values.view(rows, key_width, heads, 2, -1).permute(3, 0, 2, 1, 4)
        if query.is_cuda:
            rate = self.dropout.p * self.training
            mixed = functional.scaled_dot_product_attention(query, key, value, mask, rate)
        else:
            # The backward pass of torch's fused CPU kernel is several times slower in bf16.
            query, key, value = (part.flatten(0, 1) for part in (query, key, value))
            scores = torch.baddbmm(mask.flatten(0, 1), query * query.shape[-1] ** -0.5, key.mT)
            mixed = (self.dropout(scores.softmax(-1)) @ value).unflatten(0, (rows, heads))
        return self.ff_out(mixed.transpose(1, 2).reshape(queries.shape))


class SelfAttention(_Attention):
    def __init__(self, original: layers.MultiHeadSelfAttention) -> None:
        super().__init__(original)
        self.ff_in = original.ff_in

    def forward(self, inputs: Tensor, mask: Tensor, **_: None) -> tuple[Tensor, None]:
        width = inputs.shape[-1]
        queries, keys_and_values = self.ff_in(inputs).split([width, 2 * width], -1)
        return self.attend(queries, keys_and_values, mask), None


class CrossAttention(_Attention):
    def __init__(self, original: layers.MultiHeadAttention) -> None:
        super().__init__(original)
        self.ff_q, self.ff_kv = original.ff_q, original.ff_kv

    def forward(self, queries: Tensor, key_values: Tensor, mask: Tensor, **_: None) -> Tensor:
        return self.attend(self.ff_q(queries), self.ff_kv(key_values), mask)
