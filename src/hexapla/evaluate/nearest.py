"""Finds the sentences most like a query: the cosine of their words, weighted by rarity."""

from collections.abc import Iterable, Sequence

import numpy as np

from hexapla.evaluate.ngrams import WordNumbers
from hexapla.text import WORD

_COMMON = 2000
"""Words in more lines than this say little and cost the most, so a search skips them."""


def folded_words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


class NearestSentences:
    def __init__(self, lines: Sequence[str]) -> None:
        words = WordNumbers(folded_words)
        text = words.symbols(lines)
        self._numbers, self._size = words.numbers, max(len(lines), 1)
        pairs = np.sort(text.values * self._size + text.line_numbers())
        word, self._lines = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], self._size)
        frequency = np.bincount(word)
        self._starts = [0, *np.cumsum(frequency).tolist()]
        squared = np.log((self._size + 1) / frequency[word]) ** 2
        self._weights = squared / np.sqrt(np.bincount(self._lines, squared)[self._lines])

    def search(self, queries: Iterable[str], k: int) -> list[list[int]]:
        """For each query, up to k lines that share a word with it: their places, nearest first."""
        return [self._nearest(query, k) for query in queries]

    def _nearest(self, query: str, k: int) -> list[int]:
        known = sorted(
            {self._numbers[word] for word in folded_words(query) if word in self._numbers}
        )
        spans = [slice(self._starts[word], self._starts[word + 1]) for word in known]
        spans = [span for span in spans if span.stop - span.start <= _COMMON] or spans
        if not spans:
            return []
        similarity = np.bincount(
            np.concatenate([self._lines[span] for span in spans]),
            np.concatenate([self._weights[span] for span in spans]),
        )
        nearest: list[int] = []
        while len(nearest) < k and similarity[best := int(similarity.argmax())] > 0:
            nearest.append(best)
            similarity[best] = 0
        return nearest
