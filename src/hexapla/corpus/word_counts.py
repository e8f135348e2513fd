"""Counts the tokens of a text in one quick pass."""

import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from hexapla.text import tokens


@dataclass(frozen=True)
class WordCounts:
    lines: int
    chunks: Counter[str]
    """What stands between spaces. There are few distinct ones, so each is looked into once."""
    tokens: Counter[str]

    @classmethod
    def of(cls, lines: Iterable[str]) -> Self:
        chunks: Counter[str] = Counter()
        stream, total = filter(None, lines), 0
        while batch := list(itertools.islice(stream, 10_000)):
            total += len(batch)
            chunks.update(" ".join(batch).split(" "))
        counts: dict[str, int] = {}
        for chunk, count in chunks.items():
            for token in (chunk,) if chunk.isalpha() else tokens(chunk):
                counts[token] = counts.get(token, 0) + count
        return cls(total, chunks, Counter(counts))

    @property
    def words(self) -> dict[str, int]:
        """The tokens that have a letter."""
        return {token: n for token, n in self.tokens.items() if any(map(str.isalpha, token))}
