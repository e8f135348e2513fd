"""Reads the eBible corpus's layout: a verse on each line, and its reference in vref.txt."""

from hexapla.errors import error_in
from hexapla.sources.bible.books import PROTESTANT_BOOKS
from hexapla.sources.bible.collector import Collector
from hexapla.sources.bible.verses import Span
from hexapla.sources.bible.versification import versification_named
from hexapla.sources.reading import UserFile

REFERENCES = "vref.txt"

# The corpus's own vref.txt has each verse of the Original versification in these books.
_OTHER_BOOKS = """TOB JDT ESG WIS SIR BAR LJE S3Y SUS BEL 1MA 2MA 3MA 4MA 1ES 2ES MAN PS2 ODA PSS
EZA JUB ENO"""


def references_for(file: UserFile, files: list[UserFile]) -> UserFile | None:
    """The vref.txt of the source, or the one beside a file that is given alone."""
    beside = file.path.with_name(REFERENCES)
    found = [other for other in files if other.plain_name == REFERENCES]
    return found[0] if found else UserFile(beside, REFERENCES) if beside.is_file() else None


def read_ebible(references: UserFile | None, file: UserFile, bible: Collector) -> None:
    spans = _read_references(references) if references else _standard_references()
    lines = [line.strip() for line in file.text().removesuffix("\n").split("\n")]
    if len(lines) < len(spans) or any(lines[len(spans) :]):
        raise bible.error(
            f"it has {len(lines):,} lines, but {references or 'the eBible corpus'} has "
            f"{len(spans):,} references. Each line needs its reference: in a {REFERENCES} beside "
            "the file, or in columns of its own with `format: table`."
        )
    books = {span.book for span, line in zip(spans, lines, strict=False) if line}
    for number, (span, line) in enumerate(zip(spans, lines, strict=False), 1):
        bible.line = number
        if span.book in books:
            bible.add_verse(span.book, str(span.chapter), str(span).partition(":")[2], line)


def _read_references(file: UserFile) -> list[Span]:
    spans = []
    for number, line in enumerate(file.text().rstrip().split("\n"), 1):
        try:
            spans.append(Span.parse(line.strip()))
        except ValueError as error:
            raise error_in(str(file), str(error), number) from None
    return spans


def _standard_references() -> list[Span]:
    chapters = versification_named("original").last_verse
    return [
        verse
        for wanted in (*PROTESTANT_BOOKS, *_OTHER_BOOKS.split())
        for (book, chapter), last in chapters.items()
        if book == wanted
        for verse in Span(book, chapter, 1, last).verses()
    ]
