"""Muon and AdamW over the flat weights. No step waits for a value from the device."""

import math

import torch
from torch import Tensor
from torch.optim.adamw import adamw

from hexapla.config.recipes import Recipe
from hexapla.train.fast.muon import muon_direction
from hexapla.train.fast.weights import Weights


class Optimiser:
    def __init__(self, weights: Weights, recipe: Recipe, dtype: torch.dtype) -> None:
        self._weights, self._recipe, self._dtype = weights, recipe, dtype
        values = weights.values
        decays = [(weights.vectors, 0.0), (weights.embeddings, recipe.weight_decay)]
        if recipe.optimizer == "adam":
            decays.append((weights.matrices, recipe.weight_decay))
        self._adam_parts = decays
        self._mean, self._variance = torch.zeros_like(values), torch.zeros_like(values)
        self._steps = [values.new_zeros(()) for _ in decays]

    @property
    def state(self) -> list[Tensor]:
        return [self._mean, self._variance, *self._steps]

    @torch.no_grad()
    def step(self, rate: Tensor) -> None:
        recipe, values, gradient = self._recipe, self._weights.values, self._weights.gradient
        if recipe.clip_norm:
            gradient *= (recipe.clip_norm / gradient.dot(gradient).sqrt()).clamp(max=1)
        for (part, decay), steps in zip(self._adam_parts, self._steps, strict=True):
            adamw(
                [values[part]],
                [gradient[part]],
                [self._mean[part]],
                [self._variance[part]],
                [],
                [steps],
                fused=True,
                capturable=values.is_cuda,
                amsgrad=False,
                beta1=recipe.betas[0],
                beta2=recipe.betas[1],
                lr=rate,
                weight_decay=decay,
                eps=1e-8,
                maximize=False,
            )
        if recipe.optimizer == "muon":
            self._step_matrices(rate)
        self._weights.refresh_model()

    def _step_matrices(self, rate: Tensor) -> None:
        weights, start = self._weights, 0
        weights.values[weights.matrices] *= 1 - rate * self._recipe.weight_decay
        for shape in weights.stacks:
            part = slice(start, start := start + math.prod(shape))
            values, gradient, momentum = (
                flat[part].view(shape) for flat in (weights.values, weights.gradient, self._mean)
            )
            values.addcmul_(muon_direction(gradient, momentum, self._dtype), -rate)
