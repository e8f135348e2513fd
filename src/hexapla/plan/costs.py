"""Forecasts of a job's memory and time, from the size of its input."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hexapla.config.recipes import Recipe
from hexapla.files import read_json
from hexapla.plan.threads import speed_up
from hexapla.train.fast.cost import cpu_minutes, layer_weights

_BYTES_PER_WORD = 6
_STOCK_SOCKEYE_SLOWDOWN = 3
# Cautious guesses: how many cores a GPU is worth, and the pieces in an output layer or a sentence.
_CORES_PER_GPU, _OUTPUT_PIECES, _SENTENCE_PIECES = 20, 8000, 60


class Cost(NamedTuple):
    megabytes: float
    minutes: float


def megabytes_in(files: Iterable[str]) -> float:
    """Files that are yet to be made count as empty: a job is costed again when it is ready."""
    return sum(map(_bytes_in, map(Path, files))) / 1e6


def source_megabytes(checksums: Path) -> float:
    files = read_json(checksums).values() if checksums.exists() else ()
    return sum(file["size"] for file in files) / 1e6


def short_job_cost(megabytes: float) -> Cost:
    return Cost(1000 + 30 * megabytes, 1 + megabytes / 20)


def training_minutes(recipe: Recipe, words: int) -> float:
    """On one thread."""
    return cpu_minutes(recipe, words) * (1 if recipe.engine == "fast" else _STOCK_SOCKEYE_SLOWDOWN)


def training_cost(recipe: Recipe, megabytes: float, threads: int, on_gpu: bool) -> Cost:
    minutes = training_minutes(recipe, round(megabytes * 1e6 / _BYTES_PER_WORD))
    minutes /= _CORES_PER_GPU if on_gpu else speed_up(recipe, threads)
    pieces = recipe.batch_size * (_SENTENCE_PIECES if recipe.batch_unit == "sentences" else 1)
    per_piece = _layers(recipe) * (20 * recipe.width + 3 * recipe.feed_forward) + 3 * _OUTPUT_PIECES
    batch = 0 if on_gpu else 4 * pieces * per_piece * (2 if recipe.r_drop else 1)
    # The optimiser, the best weights and a checkpoint being written each hold copies.
    numbers = 48 * weights_of(recipe) + batch
    return Cost(_runtime(on_gpu) + 60 * megabytes + numbers / 1e6, recipe.minutes or minutes)


def decoding_cost(recipe: Recipe, megabytes: float, threads: int, on_gpu: bool) -> Cost:
    minutes = megabytes * (1 + weights_of(recipe) / 1e6) * max(1, recipe.beam / 5)
    memory = _runtime(on_gpu) + 30 * megabytes + threads * (100 + 4 * weights_of(recipe) / 1e6)
    return Cost(memory, minutes / (_CORES_PER_GPU if on_gpu else threads))


def _runtime(on_gpu: bool) -> int:
    """Megabytes of Python and its libraries."""
    return 6000 if on_gpu else 1500


def _layers(recipe: Recipe) -> int:
    return recipe.encoder_layers + recipe.decoder_layers


def weights_of(recipe: Recipe) -> int:
    return layer_weights(recipe) + recipe.width * _OUTPUT_PIECES


def _bytes_in(path: Path) -> int:
    if path.is_dir():
        return sum(entry.stat().st_size for entry in os.scandir(path) if entry.is_file())
    return path.stat().st_size if path.exists() else 0
