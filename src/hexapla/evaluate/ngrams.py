"""Counts the n-grams that translations share with their references, for many lines at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np


class Symbols(NamedTuple):
    """Lines of characters or words, as numbers laid end to end."""

    values: np.ndarray
    lengths: np.ndarray

    def line_numbers(self) -> np.ndarray:
        """For each value, the line that it is in."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def ngram_counts(self, order: int) -> np.ndarray:
        """For each line, how many n-grams it has of each length from 1 to `order`."""
        return np.maximum(self.lengths[:, None] - np.arange(order), 0)


def characters(lines: Sequence[str]) -> Symbols:
    values = np.frombuffer("".join(lines).encode("utf-32-le"), dtype="<u4")
    return Symbols(values, np.array([len(line) for line in lines], dtype=np.int64))


class WordNumbers(dict[str, list[int]]):
    """Numbers the tokens of lines. What lies between two spaces is tokenised only once."""

    def __init__(self, tokenise: Callable[[str], list[str]]) -> None:
        self._tokenise = tokenise
        self.numbers: dict[str, int] = {}

    def __missing__(self, chunk: str) -> list[int]:
        numbers = self.numbers
        self[chunk] = [numbers.setdefault(token, len(numbers)) for token in self._tokenise(chunk)]
        return self[chunk]

    def symbols(self, lines: Sequence[str]) -> Symbols:
        values: list[int] = []
        ends = [0]
        for line in lines:
            for chunk in line.split(" "):
                values += self[chunk]
            ends.append(len(values))
        return Symbols(np.array(values, dtype=np.int64), np.diff(ends))


def shared_ngrams(first: Symbols, second: Symbols, order: int) -> np.ndarray:
    """For each pair of lines and each n up to `order`, the n-grams in both, with repeats."""
    count = len(first.lengths)
    values = np.concatenate([first.values, second.values]).astype(np.int64)
    lengths = np.concatenate([first.lengths, second.lengths])
    line = np.concatenate([first.line_numbers(), second.line_numbers()])
    line_end = np.repeat(np.cumsum(lengths), lengths)
    alphabet = int(values.max(initial=0)) + 1

    shared = np.zeros((count, order), dtype=np.int64)
    # Starts are in one group while they are in the same pair of lines and begin the same n-gram.
    starts, group = np.arange(len(values)), line
    for n in range(order):
        keys, group = np.unique(group * alphabet + values[starts + n], return_inverse=True)
        in_first = np.searchsorted(starts, len(first.values))
        in_both = np.minimum(
            np.bincount(group[:in_first], minlength=len(keys)),
            np.bincount(group[in_first:], minlength=len(keys)),
        )
        line_of_group = np.empty(len(keys), dtype=np.int64)
        line_of_group[group] = line[starts]
        shared[:, n] = np.bincount(line_of_group, weights=in_both, minlength=count)
        can_grow = (in_both[group] > 0) & (starts + n + 1 < line_end[starts])
        starts, group = starts[can_grow], group[can_grow]
    return shared
