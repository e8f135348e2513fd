"""All trained weights in one float32 array, so that an update takes few, large operations."""

from itertools import groupby

import torch
from sockeye.model import SockeyeModel
from torch import Tensor

from hexapla.train.fast.network import is_layer_matrix
from hexapla.train.hardware import Hardware

_MATRIX, _LAYER_VECTOR, _OUTPUT_BIAS, _EMBEDDING = range(4)


class Weights:
    """Takes over a model's parameters.

    Those of the encoder and decoder become copies in the hardware's precision. Embeddings, of
    which a batch reads only some rows, are used where they lie in `values`.
    """

    def __init__(self, model: SockeyeModel, hardware: Hardware) -> None:
        model.to(hardware.device)
        trained = [item for item in model.named_parameters() if item[1].requires_grad]
        trained.sort(key=lambda item: (_kind(*item), item[1].shape))
        self._shapes = {name: weight.shape for name, weight in trained}
        self.values = torch.cat([weight.detach().flatten() for _, weight in trained])
        self.gradient = torch.zeros_like(self.values)

        def end_of(kind: int) -> int:
            return sum(weight.numel() for name, weight in trained if _kind(name, weight) <= kind)

        self.matrices = slice(end_of(_MATRIX))
        self.vectors = slice(end_of(_MATRIX), end_of(_OUTPUT_BIAS))
        self.embeddings = slice(end_of(_OUTPUT_BIAS), None)
        shapes = [weight.shape for name, weight in trained if _kind(name, weight) == _MATRIX]
        self.stacks = [(len(list(same)), *shape) for shape, same in groupby(shapes)]
        """The runs of matrices of one shape in `matrices`, as (count, rows, columns)."""

        self._working = self.values[: end_of(_LAYER_VECTOR)].to(hardware.dtype, copy=True)
        values, gradients = self.by_name(self.values), self.by_name(self.gradient)
        self._copies = [item for item in trained if _kind(*item) <= _LAYER_VECTOR]
        self._copied_gradients = [gradients[name] for name, _ in self._copies]
        parts = self._working.split([weight.numel() for _, weight in self._copies])
        for (_, weight), part in zip(self._copies, parts, strict=True):
            weight.data = part.view(weight.shape)
        for name, weight in trained[len(self._copies) :]:
            weight.data, weight.grad = values[name], gradients[name]

    def by_name(self, flat: Tensor) -> dict[str, Tensor]:
        parts = flat.split([shape.numel() for shape in self._shapes.values()])
        return {
            name: part.view(shape)
            for (name, shape), part in zip(self._shapes.items(), parts, strict=True)
        }

    def refresh_model(self) -> None:
        """To be called after any change to `values`."""
        self._working.copy_(self.values[: len(self._working)])

    def clear_gradient(self) -> None:
        self.gradient[len(self._working) :].zero_()

    def collect_gradient(self) -> None:
        for (_, weight), gradient in zip(self._copies, self._copied_gradients, strict=True):
            gradient.copy_(weight.grad)
            weight.grad = None


def _kind(name: str, weight: Tensor) -> int:
    if name.startswith(("encoder.", "decoder.")):
        return _MATRIX if is_layer_matrix(name, weight) else _LAYER_VECTOR
    return _EMBEDDING if weight.ndim == 2 else _OUTPUT_BIAS
