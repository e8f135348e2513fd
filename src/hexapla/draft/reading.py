"""Finds the books to draft in a user's Bible."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from hexapla.config.bibles import BibleSource
from hexapla.draft.book import Book
from hexapla.draft.parsing import parse_book
from hexapla.draft.writing import as_text
from hexapla.errors import HexaplaError, error_in, suggestion
from hexapla.sources.bible.books import book_named, is_scripture
from hexapla.sources.bible.collector import Collector, RawVerse
from hexapla.sources.bible.formats import collect, format_of
from hexapla.sources.bible.paratext import project_books
from hexapla.sources.bible.usfm import read_usfm
from hexapla.sources.bible.usfm_tokens import Token, tokenise
from hexapla.sources.bible.verses import BOOKS, TITLE, canonical_order
from hexapla.sources.reading import UserFile, files_under

_Wanted = Callable[[str], bool]
_Part = tuple[str, Sequence[Token], Iterable[RawVerse]]
"""A book's code, tokens and verses. Some editors keep a book in a file for each chapter."""


def book_codes(names: Iterable[str]) -> list[str]:
    codes = []
    for name in names:
        if not (code := book_named(name)):
            hint = suggestion(name.upper()[:3], BOOKS)
            raise HexaplaError(f"'{name}' is not a book of the Bible. {hint}")
        codes.append(code)
    return codes


def read_books(source: BibleSource, codes: Sequence[str] = ()) -> list[Book]:
    """The books named, or else every book of scripture, in canonical order."""
    wanted: _Wanted = codes.__contains__ if codes else is_scripture
    files = files_under(source.path)
    usfm = [file for file in files if format_of(file) == "usfm"]
    if usfm and source.format in (None, "usfm"):
        parts = _usfm_parts(project_books(usfm, files), wanted)
    else:
        parts = _plain_parts(collect(files, source).verses, wanted)
    books: dict[str, Book] = {}
    for code, tokens, verses in parts:
        spans = (verse.span for verse in verses if verse.span.last != TITLE)
        part = Book(code, parse_book(code, tokens, spans))
        books[code] = _joined(books[code], part) if code in books else part
    found = [books[code] for code in BOOKS if code in books and books[code].spans]
    if missing := [code for code in codes if code not in {book.code for book in found}]:
        raise error_in(source.path, f"has no verses of {', '.join(missing)}.")
    if not found:
        raise error_in(source.path, "has no verses of any book of the Bible.")
    return found


def _joined(book: Book, more: Book) -> Book:
    """Each file may repeat the book's title, but only one will have its introduction too."""
    blocks = sorted([*book.blocks, *more.blocks], key=lambda block: block.chapter)
    fronts = [block for block in blocks if not (block.chapter or block.span)]
    fullest = max(fronts, key=lambda block: len(block.units), default=None)
    return Book(book.code, [block for block in blocks if block is fullest or block not in fronts])


def _usfm_parts(files: Sequence[UserFile], wanted: _Wanted) -> Iterator[_Part]:
    bible = Collector()
    for file in files:
        tokens = tokenise(file.text())
        starts = [index for index, token in enumerate(tokens) if token.marker == "id"]
        codes = [book_named(tokens[start].number) for start in starts]
        if codes and not any(code is None or wanted(code) for code in codes):
            continue
        # The reader refuses, by file and line, whatever cannot be numbered.
        first = len(bible.verses)
        bible.start_file(file)
        read_usfm(file, bible)
        verses = bible.verses[first:]
        starts, codes = starts or [-1], codes or [bible.book]
        if len(set(codes)) < len(codes):
            raise error_in(str(file), "two \\id lines name one book. Keep the first only.")
        for code, start, end in zip(codes, starts, [*starts[1:], len(tokens)], strict=True):
            if code and wanted(code) and is_scripture(code):
                own = [verse for verse in verses if verse.span.book == code]
                yield code, tokens[start + 1 : end], own


def _plain_parts(verses: Iterable[RawVerse], wanted: _Wanted) -> Iterator[_Part]:
    """For other formats, whose readers give verses alone: a paragraph for each chapter."""
    ordered = sorted(verses, key=lambda verse: canonical_order(verse.span))
    for (code, chapter), group in groupby(ordered, key=lambda verse: verse.span[:2]):
        if wanted(code):
            own = list(group)
            lines = [f"\\c {chapter}"]
            for verse in own:
                text = as_text("".join(verse.parts))
                if verse.span.last == TITLE:
                    lines.append(f"\\d {text}")
                else:
                    opening = "" if "\\v" in lines[-1] else "\\p "
                    lines.append(f"{opening}\\v {verse.label} {text}")
            yield code, tokenise("\n".join(lines)), own
