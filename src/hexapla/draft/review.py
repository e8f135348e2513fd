"""The page on which a person checks a draft, least sure verse first."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from hexapla.direction import Direction
from hexapla.draft.book import Book, Kind, Unit
from hexapla.draft.translating import Drafted
from hexapla.report.templates import page_environment
from hexapla.report.wording import arrow, counted, language_name
from hexapla.sources.bible.verses import TITLE
from hexapla.text import normalise


class _Row(NamedTuple):
    confidence: float
    position: int
    kind: Kind
    reference: str
    source: str
    draft: str


def review_page(
    book: Book,
    drafted: Mapping[Unit, Drafted],
    direction: Direction,
    numbering: str,
    remarks: Sequence[str],
) -> str:
    rows = list(_rows(book, drafted))
    verses = [row for row in rows if row.kind == "verse"]
    environment = page_environment("hexapla.draft")
    environment.filters |= {"counted": counted, "language_name": language_name}
    return environment.get_template("review.html").render(
        title=_title(book),
        direction=direction,
        arrow=arrow(direction),
        numbering=numbering,
        remarks=remarks,
        verses=verses,
        others=[row for row in rows if row.kind != "verse"],
        median=median([row.confidence for row in verses] or [0]),
    )


def _title(book: Book) -> str:
    """The source's running header, or else the book's code."""
    headers = (unit.text for unit in book.blocks[0].units if unit.slots[0].marker == "h")
    return normalise(next(headers, book.code))


def _rows(book: Book, drafted: Mapping[Unit, Drafted]) -> Iterator[_Row]:
    units = ((block, unit) for block in book.blocks for unit in block.units)
    for position, (block, unit) in enumerate(units):
        reference = str(block.span or f"{book.code} {block.chapter or ''}".strip())
        if block.span and block.span.last == TITLE:
            reference = f"{book.code} {block.chapter}, title"
        slots, confidence = drafted[unit]
        source = "".join(slot.text + slot.copied for slot in unit.slots)
        draft = "".join(slots.get(slot, slot.text) + slot.copied for slot in unit.slots)
        yield _Row(confidence, position, unit.kind, reference, _lines(source), _lines(draft))


def _lines(text: str) -> str:
    return "\n".join(filter(None, map(normalise, text.split("\n"))))
