"""Verse references. Verse 0 is a Psalm's title."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexapla.config.book_codes import BOOK_CODES

BOOKS = BOOK_CODES
TITLE = 0
MAX_NUMBER = 999

_BOOK_ORDER = {book: index for index, book in enumerate(BOOKS)}
_REFERENCE = re.compile(r"(\w{3}) (\d{1,3}):(\d{1,3})(?:-(\d{1,3}))?")

Chapter = tuple[str, int]


class Span(NamedTuple):
    """One verse, or a range of verses within a chapter."""

    book: str
    chapter: int
    first: int
    last: int

    def __str__(self) -> str:
        start = f"{self.book} {self.chapter}:{self.first}"
        return start if self.first == self.last else f"{start}-{self.last}"

    @classmethod
    def parse(cls, reference: str) -> "Span":
        """The inverse of `str`. Raises ValueError for anything else."""
        match = _REFERENCE.fullmatch(reference)
        if not match or match[1] not in _BOOK_ORDER:
            raise ValueError(f"'{reference}' is not a reference such as GEN 1:1 or GEN 1:1-2.")
        book, chapter, first, last = match.groups()
        return cls(book, int(chapter), int(first), int(last or first))

    def verses(self) -> list["Span"]:
        """Each verse as a span of its own."""
        return [Span(self.book, self.chapter, n, n) for n in range(self.first, self.last + 1)]


def canonical_order(span: Span) -> int:
    """A sort key, which grows by one from a verse to the next."""
    return _BOOK_ORDER[span[0]] << 20 | span[1] << 10 | span[2]


def overlapping(spans: Iterable[Span]) -> list[tuple[Span, list[int]]]:
    """The smallest spans that cut none of these, in order, each with the indices that it holds."""
    spans = list(spans)
    keys = list(map(canonical_order, spans))
    groups: list[tuple[Span, list[int]]] = []
    members: list[int] = []
    reach = -1
    for index in sorted(range(len(spans)), key=keys.__getitem__):
        span = spans[index]
        end = keys[index] + span.last - span.first
        if keys[index] > reach:
            members, reach = [index], end
            groups.append((span, members))
        else:
            members.append(index)
            if end > reach:
                groups[-1], reach = (groups[-1][0]._replace(last=span.last), members), end
    return groups


def join_overlapping(verses: Sequence[tuple[Span, str]]) -> dict[Span, str]:
    """The verses in order, with those that overlap joined into one range."""
    return {
        cover: " ".join([verses[index][1] for index in sorted(members)])
        for cover, members in overlapping([span for span, _ in verses])
    }


def last_verses(spans: Iterable[Span]) -> dict[Chapter, int]:
    """The highest verse number in each chapter."""
    lasts: dict[Chapter, int] = {}
    for book, chapter, _, last in spans:
        if last >= lasts.get((book, chapter), 0):
            lasts[book, chapter] = last
    return lasts
