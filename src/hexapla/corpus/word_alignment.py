"""A small word aligner: IBM Model 1 with a pull towards the diagonal, in both directions."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

Words = Sequence[str]
Link = tuple[int, int]
Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

ITERATIONS = 4
DIAGONAL_PULL = 3.0
# What a word gets for having no counterpart. A link must be likelier than this.
NO_LINK = 2e-4
# A pair costs the product of its lengths, so only this many words of a side are read.
LONGEST = 200
PAIRS_AT_ONCE = 1000


@dataclass(frozen=True)
class WordAligner:
    """Learns which words translate which from sentence pairs alone. Case is ignored."""

    ids: tuple[dict[str, int], dict[str, int]]
    """The source and the target words, numbered from 1."""
    repeated: tuple[set[str], set[str]]
    """The words of each side that were seen in several pairs."""
    keys: Integers
    """The linked words, sorted, as `_keys` writes them."""
    strengths: Floats
    """For each key: the two directions' mean probability, and the support from other pairs."""

    @classmethod
    def train(cls, pairs: Iterable[tuple[Words, Words]]) -> Self:
        # A repeated pair would vouch for itself.
        folded = dict.fromkeys((_fold(source), _fold(target)) for source, target in pairs)
        kept = [pair for pair in folded if all(pair)]
        source, target = (
            Counter(word for pair in kept for word in dict.fromkeys(pair[side])) for side in (0, 1)
        )
        ids = (dict(zip(source, itertools.count(1))), dict(zip(target, itertools.count(1))))
        batches = [
            _Batch(kept[start : start + PAIRS_AT_ONCE], ids)
            for start in range(0, len(kept), PAIRS_AT_ONCE)
        ]
        keys = np.sort(np.concatenate([np.zeros(1, np.int64), *(batch.keys for batch in batches)]))
        keys = keys[np.diff(keys, prepend=-1) > 0]
        strengths = _strengths(keys, batches)
        useful = strengths[0] > NO_LINK
        useful[0] = True  # Key 0, of two unknown words, stands for every key that is absent.
        repeated = ({w for w in source if source[w] > 1}, {w for w in target if target[w] > 1})
        return cls(ids, repeated, keys[useful], strengths[:, useful])

    def score(self, source: Words, target: Words) -> float:
        """From 0 to 1: how well each side's words are matched by the other's, for the worse side.

        A link counts only if other pairs bear it out, or if the two words are the same. Words that
        no other pair has are passed over.
        """
        sides = _fold(source), _fold(target)
        if not all(sides):
            return 0.0
        support = self._look_up(*sides)[1]
        means = []
        for side, other in ((0, 1), (1, 0)):
            copied = set(sides[other])
            best = [
                1.0 if word in copied else value
                for word, value in zip(sides[side], support.max(other).tolist(), strict=True)
                if word in copied or word in self.repeated[side]
            ]
            means.append(sum(best) / len(best) if best else 0.0)
        return min(means)

    def align(self, source: Words, target: Words) -> list[Link]:
        """Sorted (source index, target index) links: each word's likeliest counterpart, if any."""
        forward, backward = self._likeliest(source, target)
        return sorted(forward | backward)

    def sure_links(self, source: Words, target: Words) -> list[Link]:
        """Only the words that are each other's likeliest counterpart."""
        forward, backward = self._likeliest(source, target)
        return sorted(forward & backward)

    def _likeliest(self, source: Words, target: Words) -> tuple[set[Link], set[Link]]:
        sides = _fold(source), _fold(target)
        if not all(sides):
            return set(), set()
        weights = self._look_up(*sides)[0] * _diagonal(*map(len, sides))

        def best(axis: int) -> list[tuple[int, int]]:
            strong = np.flatnonzero(weights.max(axis) > 100 * NO_LINK)
            return list(zip(strong.tolist(), weights.argmax(axis)[strong].tolist(), strict=True))

        return set(best(1)), {(i, j) for j, i in best(0)}

    def _look_up(self, source: Words, target: Words) -> Floats:
        keys = _keys(source, target, self.ids)
        places = np.searchsorted(self.keys, keys, side="right") - 1
        return self.strengths[:, np.where(self.keys[places] == keys, places, 0)]


class _Batch:
    """Every (source word, target word) cell of some pairs, in flat arrays."""

    def __init__(self, pairs: Sequence[tuple[Words, Words]], ids: Sequence[dict[str, int]]):
        cells = np.concatenate([_keys(*pair, ids).ravel() for pair in pairs])
        self.keys, inverse = np.unique(cells, return_inverse=True)
        self.cells = inverse.astype(np.int32)
        self.shapes = np.array([(len(source), len(target)) for source, target in pairs])
        self.prior = np.concatenate([_diagonal(*shape).ravel() for shape in self.shapes.tolist()])
        heights, widths = self.shapes.T
        self.row_widths = np.repeat(widths, heights)
        self.row_starts = np.cumsum(self.row_widths) - self.row_widths
        first_columns = np.repeat(np.cumsum(widths) - widths, heights)
        shifts = np.repeat(first_columns - self.row_starts, self.row_widths)
        self.columns = (np.arange(len(cells)) + shifts).astype(np.int32)

    def expected_links(self, forward: Floats, backward: Floats) -> Floats:
        """How often each of `keys` is linked here. The two directions must agree on a link."""
        given_source = forward.take(self.cells) * self.prior
        given_target = backward.take(self.cells) * self.prior
        given_source /= (np.bincount(self.columns, given_source) + NO_LINK).take(self.columns)
        row_totals = np.add.reduceat(given_target, self.row_starts) + NO_LINK
        given_target /= np.repeat(row_totals, self.row_widths)
        return np.bincount(self.cells, np.sqrt(given_source * given_target)).astype(np.float32)


def _strengths(keys: Integers, batches: Sequence[_Batch]) -> Floats:
    """Expectation maximisation."""
    words = keys >> 32, keys & 0xFFFFFFFF
    places = [np.searchsorted(keys, batch.keys).astype(np.int32) for batch in batches]
    forward = backward = np.ones(len(keys), np.float32)
    for _ in range(ITERATIONS):
        counts = np.zeros(len(keys), np.float32)
        for batch, place in zip(batches, places, strict=True):
            counts[place] += batch.expected_links(forward[place], backward[place])
        totals = [np.bincount(side, counts).astype(np.float32)[side] + 1e-9 for side in words]
        forward, backward = counts / totals[0], counts / totals[1]
    # Any one pair gives a link about one count at most, and that count is no evidence for it.
    from_others = np.maximum(counts - 1, 0) / np.maximum(np.minimum(*totals) - 1, 1)
    return np.stack([np.sqrt(forward * backward), np.sqrt(np.minimum(from_others, 1))])


def _fold(words: Words) -> tuple[str, ...]:
    return tuple(map(str.casefold, words[:LONGEST]))


def _keys(source: Words, target: Words, ids: Sequence[dict[str, int]]) -> Integers:
    """One number for each source word (a row) with each target word (a column)."""
    rows = np.array([ids[0].get(word, 0) for word in source], np.int64)
    columns = np.array([ids[1].get(word, 0) for word in target], np.int64)
    return rows[:, None] << 32 | columns


@lru_cache(maxsize=4096)
def _diagonal(height: int, width: int) -> Floats:
    rows, columns = ((np.arange(length) + 0.5) / length for length in (height, width))
    return np.exp(-DIAGONAL_PULL * np.abs(rows[:, None] - columns)).astype(np.float32)
