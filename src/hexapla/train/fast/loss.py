"""The output layer, the loss and its gradient in one pass, a cache-sized slice at a time."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from hexapla.train.fast.packing import ALIGNMENT
from hexapla.train.fast.products import linear, weight_gradient

_CPU_SLICE = 1 << 20
_GPU_SLICE = 1 << 27


class Gradients(NamedTuple):
    states: Tensor
    weight: Tensor
    bias: Tensor


def cross_entropy(states: Tensor, weight: Tensor, bias: Tensor, labels: Tensor) -> Tensor:
    """Summed over the labels that are not -1."""
    total = torch.zeros((), device=states.device)
    for part in _slices(states, weight):
        logits = functional.linear(states[part], weight, bias).float()
        total += functional.cross_entropy(logits, labels[part], ignore_index=-1, reduction="sum")
    return total


@torch.no_grad()
def loss_and_gradients(
    states: Tensor, weight: Tensor, bias: Tensor, labels: Tensor, smoothing: float, r_drop: float
) -> tuple[Tensor, Gradients]:
    """The plain cross-entropy summed over labels, and the gradient of the summed training loss.

    `states` is (passes, tokens, width), with two passes for R-Drop. A pass's training loss is its
    smoothed cross-entropy plus `r_drop / 2` times its divergence from the other pass.
    """
    passes, _, width = states.shape
    counted = (labels >= 0).to(states.dtype)[:, None]
    places = labels.clamp(min=0)
    total = torch.zeros((), device=states.device)
    gradients = Gradients(
        torch.empty_like(states),
        torch.zeros_like(weight, dtype=torch.float32),
        torch.zeros_like(bias, dtype=torch.float32),
    )
    for part in _slices(states, weight):
        inputs = states[:, part].reshape(-1, width)
        count = counted[part].repeat(passes, 1)
        right = torch.arange(len(inputs), device=states.device), places[part].repeat(passes)
        logits = linear(inputs, weight, bias)
        error = logits.softmax(-1)
        likelihood = error[right].float().clamp(min=torch.finfo().tiny)
        total -= (likelihood.log() * count[:, 0]).sum()
        if r_drop:
            _add_divergence_gradient(error, logits, r_drop / 2)
        if smoothing:
            error -= smoothing / len(weight)
        error[right] -= 1 - smoothing
        # Padding is left out on the narrow side of each product, where it costs least.
        gradients.states[:, part] = (linear(error, weight.T) * count).view(passes, -1, width)
        gradients.weight.add_(weight_gradient(error, inputs * count))
        gradients.bias.add_((count.T @ error)[0])
    return total / passes, gradients


def _add_divergence_gradient(probabilities: Tensor, logits: Tensor, weight: float) -> None:
    """Adds, in place, the gradient of KL(p, q) + KL(q, p) by the logits of each half."""
    first, second = probabilities.chunk(2)
    gap, shift = torch.sub(*logits.chunk(2)), first - second
    for own, signed in ((first, weight), (second, -weight)):
        pull = own * gap
        pull.addcmul_(own, pull.sum(-1, keepdim=True), value=-1)
        own.add_(pull.add_(shift), alpha=signed)


def _slices(states: Tensor, weight: Tensor) -> list[slice]:
    tokens = states.shape[-2]
    count = -(-tokens * len(weight) // (_GPU_SLICE if states.is_cuda else _CPU_SLICE))
    step = -(-tokens // (count * ALIGNMENT)) * ALIGNMENT
    return [slice(start, start + step) for start in range(0, tokens, step)]
