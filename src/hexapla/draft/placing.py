"""Cuts a translation where the markers of its source belong."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hexapla.text import WORD, tokens

Scores = NDArray[np.float64]

# What a cut gains or loses, counted in links between words.
_SAME_PUNCTUATION = 3.0
_DRIFT = 6.0
"""For lying a whole verse away from its place in the source."""
_WRONG_SPACING = 20.0


def place_cuts(
    source: str, cuts: Sequence[int], target: str, links: Iterable[tuple[int, int]]
) -> list[int] | None:
    """For each offset in the source, one in the target. `links` join the two sides' `tokens`.

    The cuts keep their order, and leave as many links as they can within a stretch. None if a
    stretch with words would get none.
    """
    ours, theirs = _Side(source), _Side(target)
    places = [bisect_left(ours.starts, cut) for cut in cuts]
    stretch_of = np.searchsorted(places, np.arange(len(ours.tokens)), side="right")
    kept = np.zeros((len(cuts) + 1, len(theirs.tokens) + 1))
    for i, j in links:
        kept[stretch_of[i], j + 1] += 1
    kept = kept.cumsum(axis=1)
    # For each place in the target: the last one with a word between the two.
    before_a_word = np.searchsorted(theirs.words_before, theirs.words_before) - 1
    bounds = [0, *places, len(ours.tokens)]
    worded = [ours.words_before[b] > ours.words_before[a] for a, b in pairwise(bounds)]

    best = np.full(kept.shape[1], -np.inf)
    best[0] = 0
    starts = []
    for stretch, place in enumerate(bounds[1:]):
        opening = best - kept[stretch]
        start = _best_so_far(opening)
        if worded[stretch]:
            start = start[before_a_word]
        best = opening[start] + kept[stretch] + _fitness(ours, place, theirs)
        if worded[stretch]:
            best[before_a_word < 0] = -np.inf
        starts.append(start)
    if best[-1] == -np.inf:
        return None
    chosen = [len(theirs.tokens)]
    for start in reversed(starts[1:]):
        chosen.append(int(start[chosen[-1]]))
    return [theirs.starts[place] for place in reversed(chosen[1:])]


class _Side:
    """A text's tokens. Each array has an entry for the place before each token, and the end."""

    def __init__(self, text: str) -> None:
        self.tokens = tokens(text)
        self.starts, end = [], 0
        for token in self.tokens:
            self.starts.append(text.index(token, end))
            end = self.starts[-1] + len(token)
        self.starts.append(len(text))
        self.spaced = np.array([text[max(at - 1, 0) : at].isspace() for at in self.starts])
        self.spaced[[0, -1]] = True
        is_word = [bool(WORD.match(token)) for token in self.tokens]
        self.words_before = np.cumsum([0, *is_word])
        marks = [
            not word and unicodedata.category(token[0])[0] == "P"
            for word, token in zip(is_word, self.tokens, strict=True)
        ]
        self.after_mark, self.before_mark = np.array([False, *marks]), np.array([*marks, False])
        self.share = np.array(self.starts) / max(len(text), 1)


def _fitness(ours: _Side, place: int, theirs: _Side) -> Scores:
    """How like this place in the source each place in the target is."""
    alike = (theirs.after_mark == ours.after_mark[place]).astype(float)
    alike += theirs.before_mark == ours.before_mark[place]
    unspaced = ours.spaced[place] & ~theirs.spaced
    drift = np.abs(theirs.share - ours.share[place])
    return _SAME_PUNCTUATION * alike - _DRIFT * drift - _WRONG_SPACING * unspaced


def _best_so_far(scores: Scores) -> NDArray[np.intp]:
    """For each place, where the highest score up to it is."""
    is_record = scores == np.maximum.accumulate(scores)
    return np.maximum.accumulate(np.where(is_record, np.arange(len(scores)), 0))
