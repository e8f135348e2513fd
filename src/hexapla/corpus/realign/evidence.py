"""How strongly the words and lengths of two passages say that one translates the other.

Evidence is the log of how much likelier they are as a true pair than as neighbouring verses.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hexapla.corpus.realign.links import linked
from hexapla.corpus.realign.stems import STEM_BITS, Integers, Occurrences, stems_of

Floats = NDArray[np.float64]

SHIFTS = (-2, -1, 0, 1, 2)
# The two ends of a word, and the words of a phrase, are not independent witnesses.
_WORD_WEIGHT = 0.6
# Fitted on well-numbered Bibles, so that true and false pairs are equally likely at zero.
_OFFSET = 1
_LENGTH_PADDING = 20
_LEAST_SPREAD = 0.07
_TAIL = 5
_VERSES_FOR_HALF_TRUST = 50


class Evidence:
    """Weighs two lists of texts that are paired by position. Either text may be missing."""

    def __init__(self, first: Sequence[str], second: Sequence[str]) -> None:
        self._lengths = [np.array([len(text) for text in side]) for side in (first, second)]
        self._stems = stems_of(first), stems_of(second)

    def learn(self, trusted: NDArray[np.bool_]) -> None:
        """Learns from these places, where both sides have text, what true pairs look like."""
        self._trusted = trusted
        self._learn_lengths()
        self._links = linked(*self._stems, trusted)
        self._keys = [side.verse << STEM_BITS | side.item for side in self._links]
        self._common = {shift: self._in_common(shift) for shift in SHIFTS}
        self._learn_words()

    def shifted(self, shift: int) -> Floats:
        """For each first text, against the second that is `shift` places on. NaN without one."""
        common, size = self._common[shift], len(self._trusted)
        words = np.bincount(common.verse, self._both[common.item], size).astype(np.float64)
        for side, alone, step in zip(self._links, self._alone, (0, -shift), strict=True):
            words += np.roll(np.bincount(side.verse, alone[side.item], size), step)
        first, second = self._lengths[0], np.roll(self._lengths[1], -shift)
        return np.where(first * second > 0, words + self._of_lengths(first, second), np.nan)

    def tables(
        self, firsts: Integers, seconds: Integers, shapes: Sequence[tuple[int, int]]
    ) -> dict[tuple[int, int], Floats]:
        """For each shape (a, b), the evidence for a firsts from each row and b seconds from each
        column."""
        sides = [
            _within(side, places)
            for side, places in zip(self._links, (firsts, seconds), strict=True)
        ]
        links = np.union1d(sides[0].item, sides[1].item)
        runs = []
        for side, places, lengths in zip(sides, (firsts, seconds), self._lengths, strict=True):
            table = np.zeros((len(places) + 1, len(links) + 1))
            table[side.verse + 1, np.searchsorted(links, side.item)] = 1
            table[1:, -1] = lengths[places]
            runs.append(table.cumsum(axis=0))
        tables = {}
        for a, b in shapes:
            first, second = runs[0][a:] - runs[0][:-a], runs[1][b:] - runs[1][:-b]
            ours, theirs = np.minimum(first[:, :-1], 1), np.minimum(second[:, :-1], 1)
            words = (ours * self._both[links]) @ theirs.T
            words += (ours @ self._alone[0][links])[:, None] + theirs @ self._alone[1][links]
            tables[a, b] = words + self._of_lengths(first[:, -1:], second[:, -1])
        return tables

    def _in_common(self, shift: int) -> Occurrences:
        wanted, table = self._keys[0] + (shift << STEM_BITS), np.append(self._keys[1], 2**62)
        return self._links[0].where(table[np.searchsorted(table, wanted)] == wanted)

    def _learn_words(self) -> None:
        size = self._links[0].item.max(initial=-1) + 1
        first, second, before, together, after = (
            np.bincount(found.item[self._trusted[found.verse]], minlength=size)
            for found in (*self._links, *(self._common[shift] for shift in (-1, 0, 1)))
        )
        # The lesser count, since shifted chapters swell the other.
        by_chance = np.minimum(np.minimum(before, after) + 0.03 * together, together)
        # A verse must not vouch for itself, so one of each link's sightings is left out.
        both = np.log((together - 0.7) / (by_chance + 0.05))
        alone = [np.log((seen - together + 1) / (seen - by_chance + 1)) for seen in (first, second)]
        self._alone = [_WORD_WEIGHT * weights for weights in alone]
        self._both = _WORD_WEIGHT * (both - alone[0] - alone[1])

    def _learn_lengths(self) -> None:
        first, second = (lengths[self._trusted] for lengths in self._lengths)
        self._trust = len(first) / (len(first) + _VERSES_FOR_HALF_TRUST)
        self._scales = [100 / np.mean(side) if len(side) else 1.0 for side in (first, second)]
        # From the closest quarter, which wrongly numbered verses disturb least.
        self._spread, chance = (
            max(3 * np.quantile(abs(self._mismatch(first, other)), 0.25), _LEAST_SPREAD)
            if len(first)
            else 1
            for other in (second, np.roll(second, 1))
        )
        self._chance_spread = max(chance, self._spread)

    def _mismatch(self, first: NDArray, second: NDArray) -> Floats:
        ours, theirs = first * self._scales[0], second * self._scales[1]
        return np.log(ours + _LENGTH_PADDING) - np.log(theirs + _LENGTH_PADDING)

    def _of_lengths(self, first: NDArray, second: NDArray) -> Floats:
        """Both mismatches follow Student's t, whose tails forgive a free translation."""
        squared = self._mismatch(first, second) ** 2 / _TAIL
        true, chance = (
            -np.log(spread) - (_TAIL + 1) / 2 * np.log1p(squared / spread**2)
            for spread in (self._spread, self._chance_spread)
        )
        return self._trust * (true - chance + _OFFSET)


def _within(links: Occurrences, places: Integers) -> Occurrences:
    """The links of these verses, which are renumbered from 0."""
    start, end = np.searchsorted(links.verse, [places[0], places[-1] + 1])
    return Occurrences(np.searchsorted(places, links.verse[start:end]), links.item[start:end])
