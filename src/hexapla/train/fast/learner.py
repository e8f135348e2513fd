"""A model with its optimiser: one update, and the loss on held-out batches."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import torch
from sockeye.model import SockeyeModel
from torch import Tensor
from torch.nn import functional

from hexapla.config.recipes import Recipe
from hexapla.train.fast.batches import Batch
from hexapla.train.fast.forward import decoder_states
from hexapla.train.fast.graphs import Graphed
from hexapla.train.fast.layers import speed_up
from hexapla.train.fast.loss import cross_entropy, loss_and_gradients
from hexapla.train.fast.optimiser import Optimiser
from hexapla.train.fast.schedule import Dials
from hexapla.train.fast.weights import Weights
from hexapla.train.hardware import Hardware


class Learner:
    def __init__(
        self, model: SockeyeModel, recipe: Recipe, hardware: Hardware, batch_tokens: float
    ) -> None:
        """The loss is divided by the mean `batch_tokens`, so a short batch counts for less."""
        speed_up(model, hardware)
        self.model, self.weights = model, Weights(model, hardware)
        self._recipe, self._hardware, self._batch_tokens = recipe, hardware, batch_tokens
        self._optimiser = Optimiser(self.weights, recipe, hardware.dtype)
        values = self.weights.values
        self.result = values.clone() if recipe.averaging else values
        """The weights to check and keep."""
        self.totals = values.new_zeros(2, dtype=torch.float64)
        """The cross-entropy and the target tokens of all updates so far."""
        # On the device, where a recorded graph reads them afresh.
        self._rate, self._guidance, self._averaging = (values.new_zeros(()) for _ in range(3))
        self._run = Graphed(self._update) if hardware.is_gpu else self._update

    @property
    def state(self) -> list[Tensor]:
        return [self.weights.values, self.result, self.totals, *self._optimiser.state]

    def restore(self, state: Sequence[Tensor]) -> None:
        for own, saved in zip(self.state, state, strict=True):
            own.copy_(saved)
        self.weights.refresh_model()

    def update(self, batch: Batch, dials: Dials, seed: int) -> None:
        self._hardware.seed(seed)
        self._rate.fill_(dials.rate)
        self._guidance.fill_(dials.guidance)
        self._averaging.fill_(dials.averaging)
        self._run(batch.to(self._hardware.device))

    def find_gradient(self, batch: Batch) -> None:
        recipe = self._recipe
        passes = 2 if recipe.r_drop else 1
        source, target = (side.repeat(1, passes, 1) for side in (batch.source, batch.target))
        guidance = self._guidance if recipe.guided_updates else None
        states = decoder_states(self.model, source, target, self._hardware.dtype, guidance)
        inputs = (states.unflatten(0, (passes, -1)), *self._output_layer(batch))
        loss, gradients = loss_and_gradients(
            *inputs, batch.labels, recipe.label_smoothing, recipe.r_drop
        )
        self.totals += torch.stack([loss, (batch.labels >= 0).sum()])
        self.weights.clear_gradient()
        scale = 1 / (passes * self._batch_tokens)
        torch.autograd.backward(inputs, [gradient.mul_(scale) for gradient in gradients])
        self.weights.collect_gradient()

    @torch.no_grad()
    def held_out_loss(self, batches: Iterable[Batch]) -> float:
        """The cross-entropy a token of `result`, without dropout."""
        totals = torch.zeros_like(self.totals)
        with self._evaluating():
            for batch in batches:
                batch = batch.to(self._hardware.device)
                states = decoder_states(
                    self.model, batch.source, batch.target, self._hardware.dtype
                )
                loss = cross_entropy(states, *self._output_layer(batch), batch.labels)
                totals += torch.stack([loss, (batch.labels >= 0).sum()])
        return float(totals[0] / totals[1])

    def _update(self, batch: Batch) -> None:
        self.find_gradient(batch)
        self._optimiser.step(self._rate)
        if self._recipe.averaging:
            self.result.lerp_(self.weights.values, self._averaging)

    def _output_layer(self, batch: Batch) -> tuple[Tensor, Tensor]:
        layer, dtype = self.model.output_layer, self._hardware.dtype
        weight = functional.embedding(
            batch.candidates, layer.weight, sparse=not self._hardware.is_gpu
        )
        bias = layer.bias.index_select(0, batch.candidates) + batch.corrections
        return weight.to(dtype), bias.to(dtype)

    @contextmanager
    def _evaluating(self) -> Iterator[None]:
        live = self.weights.values.clone()
        self.weights.values.copy_(self.result)
        self.weights.refresh_model()
        self.model.eval()
        yield
        self.model.train()
        self.weights.values.copy_(live)
        self.weights.refresh_model()
