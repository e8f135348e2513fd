"""Keeps dev and test sentences out of all training text."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from hexapla.files import read_rows, write_rows
from hexapla.sources.sentences import split_sentences
from hexapla.text import WORD, match_key

LEAK = "matches a dev or test sentence"
# In letters. A shorter sentence, such as "I do not know", turns up inside others by chance.
SHORTEST_QUOTATION = 30


@lru_cache(maxsize=2**17)
def _word_keys(chunk: str) -> tuple[str, ...]:
    return tuple(map(match_key, WORD.findall(chunk)))


@dataclass(frozen=True)
class LeakGuard:
    """What the project holds out, in every language. Case, spacing and punctuation never count."""

    verses: set[str]
    """The references of the verses in any dev or test set."""
    keys: dict[str, str]
    """The match key of each held-out line, by its text."""

    @classmethod
    def of(cls, lines: Iterable[str], verses: Iterable[str] = ()) -> "LeakGuard":
        return cls(set(verses), {line: key for line in set(lines) if (key := match_key(line))})

    @classmethod
    def load(cls, path: Path) -> "LeakGuard":
        rows = list(read_rows(path))
        return cls(
            {row[1] for row in rows if row[0] == "verse"},
            {row[1]: row[2] for row in rows if row[0] == "line"},
        )

    def save(self, path: Path) -> None:
        verses = [("verse", reference) for reference in sorted(self.verses)]
        write_rows(path, [*verses, *(("line", *item) for item in sorted(self.keys.items()))])

    def repeats(self, text: str) -> bool:
        """Whether the text is a whole held-out line: the test for a dictionary's word."""
        return match_key(text) in self._lines

    def leaks(self, text: str) -> bool:
        """Whether the text is a held-out line or one of its sentences, or quotes either whole."""
        words = list(itertools.chain.from_iterable(map(_word_keys, text.split())))
        key = "".join(words)
        if key in self._sentences:
            return True
        edges = {0, *itertools.accumulate(map(len, words))}
        lengths = self._lengths
        return any(
            start + length in edges and key[start : start + length] in self._sentences
            for start in edges
            if (opening := key[start : start + SHORTEST_QUOTATION]) in lengths
            for length in lengths[opening]
        )

    @cached_property
    def _lines(self) -> set[str]:
        return set(self.keys.values())

    @cached_property
    def _sentences(self) -> set[str]:
        """Lines are translated a sentence at a time, so each sentence is held out too."""
        parts = (parts for line in self.keys if len(parts := split_sentences(line)) > 1)
        return self._lines | set(map(match_key, itertools.chain.from_iterable(parts))) - {""}

    @cached_property
    def _lengths(self) -> dict[str, set[int]]:
        """The lengths of the sentences with each opening: a search then takes linear time."""
        lengths = defaultdict(set)
        for key in self._sentences:
            if len(key) >= SHORTEST_QUOTATION:
                lengths[key[:SHORTEST_QUOTATION]].add(len(key))
        return dict(lengths)
