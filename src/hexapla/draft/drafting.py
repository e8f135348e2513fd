"""From a Bible's books to the files of their drafts."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hexapla.config.bibles import BibleSource
from hexapla.draft.book import Book
from hexapla.draft.renumbering import chapter_versifications, renumber
from hexapla.draft.review import review_page
from hexapla.draft.translating import Drafter
from hexapla.draft.writing import write_usfm
from hexapla.sources.bible.versification import VERSIFICATIONS, Versification


class Draft(NamedTuple):
    book: str
    usfm: str
    page: str
    remarks: list[str]


def draft_paths(folder: Path, book: str) -> tuple[Path, Path]:
    """Of the USFM and of the review page."""
    return folder / f"{book}.usfm", folder / f"{book}.html"


def describe_numbering(versification: Versification | None) -> str:
    if versification is None:
        return "the source’s numbering"
    if versification.name not in VERSIFICATIONS:
        return f"the numbering of {versification.name}"
    return f"the {versification.name.replace('-', ' ').title()} versification"


def draft_books(
    drafter: Drafter,
    source: BibleSource,
    books: Sequence[Book],
    versification: Versification | None,
) -> Iterator[Draft]:
    """A book at a time. Without a versification, verses keep their numbers."""
    chapters = chapter_versifications(source, books) if versification else {}
    for book in books:
        remarks: list[str] = []
        if versification:
            book, remarks = renumber(book, chapters, versification)
        drafted = drafter.translate(book)
        slots = {slot: text for unit in drafted.values() for slot, text in unit.slots.items()}
        numbering = describe_numbering(versification)
        page = review_page(book, drafted, drafter.direction, numbering, remarks)
        yield Draft(book.code, write_usfm(book, slots), page, remarks)
