"""Packed rows dealt into batches, each with the pieces that its output layer scores."""

from typing import NamedTuple

import numpy as np
import torch

from hexapla.train.fast.packing import IDS, Rows, pack
from hexapla.train.pairs import Pairs


class Batch(NamedTuple):
    source: torch.Tensor
    target: torch.Tensor
    """Like `source`, the planes of packed rows."""
    candidates: torch.Tensor
    """The pieces that the softmax is over."""
    corrections: torch.Tensor
    """The log of how many pieces each candidate stands for."""
    labels: torch.Tensor
    """Each target piece's place among the candidates, or -1 where there is nothing to predict."""

    def to(self, device: torch.device) -> "Batch":
        if device.type == "cpu":
            return self
        return Batch(*(part.pin_memory().to(device, non_blocking=True) for part in self))


def deal(
    pairs: Pairs, widths: np.ndarray, size: int, unit: str, random: np.random.Generator
) -> list[Rows]:
    """One epoch's batches, in random order, of `size` sentences or places for target tokens."""
    batches: list[Rows] = []
    for rows in pack(pairs, widths, random, pool=size if unit == "sentences" else None):
        count = len(rows.pools)
        if unit == "sentences":
            groups = np.split(np.arange(count), np.flatnonzero(np.diff(rows.pools)) + 1)
        else:
            step = max(1, round(size / rows.target.shape[2]))
            groups = np.split(random.permutation(count), range(step, count, step))
        batches += map(rows.take, groups)
    return [batches[index] for index in random.permutation(len(batches))]


class Candidates:
    """Chooses the pieces that a batch's softmax is over."""

    def __init__(self, frequencies: np.ndarray, limit: int | None = None) -> None:
        """A piece of frequency 0 is never a candidate."""
        self._size = len(frequencies)
        self._ranked = np.argsort(-frequencies, kind="stable")[: np.count_nonzero(frequencies)]
        self._limit = limit or self._size

    def batch(self, rows: Rows, random: np.random.Generator) -> Batch:
        ids = rows.target[IDS].ravel()
        candidates, corrections = self._choose(ids, random)
        places = np.full(self._size, -1)
        places[candidates] = np.arange(len(candidates))
        source, target = (np.ascontiguousarray(side, np.int64) for side in rows[:2])
        return Batch(*map(torch.from_numpy, (source, target, candidates, corrections, places[ids])))

    def _choose(self, ids: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, ...]:
        present = np.zeros(self._size, bool)
        present[ids] = True
        certain = present[self._ranked]
        # A batch with many different pieces takes a multiple of the limit: few shapes arise.
        size = self._limit * (1 + int(certain.sum() * 1.25) // self._limit)
        if size >= len(self._ranked):
            return self._ranked, np.zeros(len(self._ranked), np.float32)
        absent = self._ranked[~certain]
        spare = size - certain.sum()
        common, rare = np.split(absent, [spare // 2])
        sample = random.choice(rare, spare - len(common), replace=False)
        corrections = np.zeros(size, np.float32)
        corrections[-len(sample) :] = np.log(len(rare) / len(sample))
        return np.concatenate([self._ranked[certain], common, sample]), corrections
