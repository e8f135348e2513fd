"""Muon's update, for a whole stack of matrices of one shape at once."""

import math

import torch
from torch import Tensor

MOMENTUM = 0.95
# The coefficients of each Newton-Schulz iteration.
ITERATIONS = ((3.4445, -4.775, 2.0315),) * 5
# Gives an update the root mean square of a typical one of Adam's, so that one rate serves both.
_ADAM_RMS = 0.2


def muon_direction(gradient: Tensor, momentum: Tensor, dtype: torch.dtype) -> Tensor:
    """Updates `momentum`, and gives the step to take at rate 1. Shapes: (count, rows, columns)."""
    momentum.lerp_(gradient, 1 - MOMENTUM)
    ahead = gradient.lerp(momentum, MOMENTUM)
    ahead /= torch.linalg.vector_norm(ahead, dim=(1, 2), keepdim=True).clamp(min=1e-12)
    return _orthogonalise(ahead.to(dtype)).mul_(_ADAM_RMS * math.sqrt(max(gradient.shape[1:])))


def _orthogonalise(stack: Tensor) -> Tensor:
    """Pushes singular values, none of them over 1, towards 1."""
    tall = stack.shape[1] > stack.shape[2]
    for linear, cubic, quintic in ITERATIONS:
        gram = stack.mT @ stack if tall else stack @ stack.mT
        factor = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        factor.diagonal(dim1=1, dim2=2).add_(linear)
        stack = stack @ factor if tall else factor @ stack
    return stack
