"""Which set a verse or a parallel line belongs to. No seed has a say."""

import hashlib
from collections.abc import Hashable, Iterable, Sequence

from hexapla.config.split import Split
from hexapla.layout import DEV, DEV_BOOKS, TEST, TEST_BOOKS, TRAIN
from hexapla.sources.bible.verses import TITLE, Span


def hashed_set(name: str, split: Split) -> str:
    """Reads the SHA-256 of a name as a fraction, and finds the share that it falls in."""
    train, dev, test = split.ratio
    fraction = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8]) / 2**64
    point = fraction * (train + dev + test)
    return TRAIN if point < train else DEV if point < train + dev else TEST


def verse_references(span: Span) -> list[str]:
    """The verses that decide a span's set. A title goes by verse 1, where some Bibles keep it."""
    if span.first == TITLE:
        span = span._replace(first=1, last=max(span.last, 1))
    return [str(span)] if span.first == span.last else list(map(str, span.verses()))


def set_of_span(span: Span, split: Split) -> str:
    """A held-out book's set, or else that of the span's most held-out verse."""
    if span.book in split.test:
        return TEST_BOOKS
    if span.book in split.dev:
        return DEV_BOOKS
    sets = [hashed_set(reference, split) for reference in verse_references(span)]
    return TEST if TEST in sets else DEV if DEV in sets else TRAIN


def first_of_groups(rows: Sequence[Iterable[Hashable]]) -> list[int]:
    """For each row, the first row that a chain of shared items links it to."""
    parents = list(range(len(rows)))

    def root(row: int) -> int:
        while parents[row] != row:
            parents[row] = row = parents[parents[row]]
        return row

    first_seen: dict[Hashable, int] = {}
    for row, items in enumerate(rows):
        for item in items:
            earlier, later = sorted((root(first_seen.setdefault(item, row)), root(row)))
            parents[later] = earlier
    return [root(row) for row in range(len(rows))]
