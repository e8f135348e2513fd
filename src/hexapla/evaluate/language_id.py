"""Tells a project's languages apart, by naive Bayes over character n-grams."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from hexapla.evaluate.ngrams import characters

_ORDER = 4
_BUCKETS = 262_139  # A prime, so that the remainder depends on every character of an n-gram.
_LINES_PER_LANGUAGE = 4000
_UNIFORM_SHARE = 0.01


class LanguageIdentifier:
    def __init__(self, texts: Mapping[str, Sequence[str]]) -> None:
        """Learns from some lines of each language."""
        self.languages = list(texts)
        self._weights = []
        for lines in texts.values():
            sample = lines[:: len(lines) // _LINES_PER_LANGUAGE + 1]
            counts = sum(np.bincount(ngrams, minlength=_BUCKETS) for _, ngrams in _ngrams(sample))
            # Every language gets the same floor, so that having less text wins no unseen n-grams.
            self._weights.append(np.log(counts / np.sum(counts) + _UNIFORM_SHARE / _BUCKETS))

    def identify(self, lines: Sequence[str]) -> list[str]:
        likelihood = np.zeros((len(self.languages), len(lines)))
        for line, ngrams in _ngrams(lines):
            for row, weights in zip(likelihood, self._weights, strict=True):
                row += np.bincount(line, weights[ngrams], minlength=len(lines))
        return [self.languages[best] for best in likelihood.argmax(axis=0)]

    def off_target(self, lines: Sequence[str], language: str) -> float:
        """The share of lines with letters that are in another language."""
        found = self.identify([line for line in lines if any(map(str.isalpha, line))])
        return sum(other != language for other in found) / max(len(found), 1)


def _ngrams(lines: Sequence[str]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each length of n-gram: the line of each, and its bucket."""
    text = characters([f" {line.casefold()} " for line in lines])
    line, buckets = text.line_numbers(), np.zeros(len(text.values) + 1, dtype=np.int64)
    for n in range(_ORDER):
        buckets = (buckets[:-1] * 1_000_003 + text.values[n:]) % _BUCKETS
        whole = line[n:] == line[: len(buckets)]
        yield line[n:][whole], buckets[whole]
