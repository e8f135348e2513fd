"""Stand-ins for those of Sockeye's modules that are slow on packed rows, on the same weights."""

import torch
from sockeye import layers
from sockeye.model import SockeyeModel
from torch import Tensor, nn

from hexapla.train.fast.attention import CrossAttention, SelfAttention
from hexapla.train.fast.products import linear
from hexapla.train.hardware import Hardware

_NOISE_SIZE = 1 << 21


def speed_up(model: SockeyeModel, hardware: Hardware) -> None:
    """Afterwards the layers take tokens as (rows * width, model width), and additive masks."""
    for parent in list(model.modules()):
        for name, module in parent.named_children():
            if isinstance(module, layers.MultiHeadSelfAttention):
                setattr(parent, name, SelfAttention(module, fused=hardware.is_gpu))
            elif isinstance(module, layers.MultiHeadAttention):
                setattr(parent, name, CrossAttention(module, fused=hardware.is_gpu))
    if hardware.is_gpu:
        return
    noise: dict[float, Tensor] = {}
    for parent in list(model.modules()):
        for name, module in parent.named_children():
            if isinstance(module, nn.Dropout) and module.p:
                if module.p not in noise:
                    noise[module.p] = module(torch.ones(_NOISE_SIZE)).to(hardware.dtype)
                setattr(parent, name, SlicedDropout(noise[module.p]))
            elif isinstance(module, nn.Linear):
                setattr(parent, name, Linear(module))
            elif isinstance(module, nn.Embedding):
                module.sparse = True


class Linear(nn.Module):
    def __init__(self, original: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = original.weight, original.bias

    def forward(self, data: Tensor) -> Tensor:
        return linear(data, self.weight, self.bias)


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
