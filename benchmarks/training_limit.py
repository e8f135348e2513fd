"""The training rate that a machine would reach if only matrix products took time."""

import time
from collections.abc import Callable, Sequence

import torch
from torch.nn.functional import linear

from hexapla.config.recipes import Recipe
from hexapla.train.encoding import Pieces
from hexapla.train.hardware import Hardware


def operations_a_pair(recipe: Recipe, pairs: Sequence[Pieces]) -> float:
    """The mean, with no padding, and an output layer of only the pieces that are ever targets."""
    width, hidden = recipe.width, recipe.feed_forward
    outputs = len({piece for pair in pairs for piece in pair.target}) + 1
    products = 0
    for pair in pairs:
        source, target = len(pair.source) + 1, len(pair.target) + 1
        encoder = source * (4 * width + 2 * hidden + 2 * source)
        decoder = target * (6 * width + 2 * hidden + 2 * target + 2 * source) + source * 2 * width
        layers = recipe.encoder_layers * encoder + recipe.decoder_layers * decoder
        products += width * (layers + target * outputs)
    # A multiplication and an addition, once forwards and twice backwards.
    return 6 * products / len(pairs)


def operations_a_second(hardware: Hardware) -> float:
    """Of a large product at the training's precision, by the faster of torch's libraries."""
    size = 8192 if hardware.is_gpu else 1024
    matrix = torch.randn(size, size, device=hardware.device, dtype=hardware.dtype)
    ways = [lambda: linear(matrix, matrix)]
    if not hardware.is_gpu and torch.backends.mkldnn.is_available():
        blocked = matrix.to_mkldnn()
        ways.append(lambda: linear(blocked, blocked))
    return 2 * size**3 / min(_seconds(way, hardware) for way in ways for _ in range(20))


def _seconds(product: Callable[[], object], hardware: Hardware) -> float:
    hardware.wait()
    start = time.perf_counter()
    product()
    hardware.wait()
    return time.perf_counter() - start
