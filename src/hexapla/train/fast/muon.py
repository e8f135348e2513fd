"""Muon's update, for a whole stack of matrices of one shape at once."""

import math

import torch
from torch import Tensor

MOMENTUM = 0.9
# Coefficients of x, x^3 and x^5. Each polynomial is the closest to 1 over the range that the last
# one leaves, so three take any singular value from 0.01 to 1 into the range 0.7 to 1.3. The usual
# Muon repeats one polynomial five times for that.
ITERATIONS = ((7.9424, -22.2873, 15.8239), (3.5875, -2.5845, 0.4893), (2.6604, -1.9134, 0.4194))
# Gives an update the root mean square of a typical one of Adam's.
_ADAM_RMS = 0.2


def muon_direction(gradient: Tensor, momentum: Tensor, dtype: torch.dtype) -> Tensor:
    """Updates `momentum`, and gives the step to take at rate 1. Shapes: (count, rows, columns)."""
    momentum.lerp_(gradient, 1 - MOMENTUM)
    ahead = gradient.lerp(momentum, MOMENTUM).to(dtype)
    return orthogonalise(ahead).mul_(_ADAM_RMS * math.sqrt(max(gradient.shape[1:])))


def orthogonalise(stack: Tensor) -> Tensor:
    """Pushes singular values towards 1, by Newton-Schulz iteration."""
    tall = stack.shape[1] > stack.shape[2]
    for number, (linear, cubic, quintic) in enumerate(ITERATIONS):
        gram = stack.mT @ stack if tall else stack @ stack.mT
        if number == 0:
            # A tighter bound on the largest singular value than the matrix's own norm.
            bound = torch.linalg.vector_norm(gram.float(), dim=(1, 2), keepdim=True) + 1e-20
            gram, stack = gram / bound.to(gram.dtype), stack * bound.rsqrt().to(gram.dtype)
        factor = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        factor.diagonal(dim1=1, dim2=2).add_(linear)
        stack = stack @ factor if tall else factor @ stack
    return stack
