"""Reads a table with a verse in each row, after a reference or a book, a chapter and a verse."""

import re
from itertools import chain, islice

from hexapla.errors import HexaplaError, suggestion
from hexapla.sources.bible.books import book_named, book_numbered
from hexapla.sources.bible.collector import Collector
from hexapla.sources.reading import UserFile
from hexapla.sources.sentences import ends_sentence
from hexapla.sources.tables import Row, table_rows

REFERENCE = re.compile(r"(\w.{0,40}?)[\s._]*(\d+)\s*[:.]\s*(\d[\w\s,–-]{0,15})")

_VERSE = re.compile(r"\d+[a-z]?([-–,]\d+[a-z]?)*|\d+\.0")
_PLACE_HEADINGS = (
    ("book", "bookname", "bookid", "booknumber", "b"),
    ("chapter", "chapternumber", "chap", "ch", "c"),
    ("verse", "versenumber", "vs", "v"),
)
_TEXT_HEADINGS = ("text", "versetext", "scripture", "t")
_REFERENCE_HEADINGS = ("reference", "ref", "vref", "id", "verse", *_PLACE_HEADINGS[0])
_LONGEST_HEADING_WORDS = 4
_ROWS_TO_SAMPLE = 200


def read_table(column: str | None, file: UserFile, bible: Collector) -> None:
    rows = table_rows(file)
    sample = list(islice(rows, _ROWS_TO_SAMPLE))
    start, places = _first_verse(sample, bible)
    header = _header(sample[:start], places, bible)
    text = _text_column(column, header, sample[start:], places, bible)
    if header and column is None:
        _doubt_header(sample[start - 1], places, text, bible)
    width = max(text, *places) + 1
    filled = len(header or sample[start][1])
    for bible.line, row in chain(sample[start:], rows):
        if row == header:
            continue
        if any(row[filled:]):
            raise bible.error("this row has more cells than the first. Is a separator in its text?")
        row += [""] * (width - len(row))
        place = [row[index] for index in places]
        if len(place) == 1:
            if not (match := REFERENCE.fullmatch(" ".join(place[0].split()))):
                raise _not_a_reference(place[0], bible)
            place = list(match.groups())
        book, chapter, verse = (cell.strip().removesuffix(".0") for cell in place)
        bible.add_verse(book_numbered(book) or book, chapter, "".join(verse.split()), row[text])


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def _first_verse(sample: list[Row], bible: Collector) -> tuple[int, list[int]]:
    """The index of the first verse's row, and the columns that give its place."""
    for index, (_, row) in enumerate(sample):
        keys = [_key(cell) for cell in row]
        named = [[keys.index(name) for name in names if name in keys] for names in _PLACE_HEADINGS]
        if all(named) and index + 1 < len(sample):
            return index + 1, [columns[0] for columns in named]
        for at, cell in enumerate(row):
            numbers = row[at + 1 : at + 3]
            if len(numbers) == 2 and all(map(_VERSE.fullmatch, numbers)) and book_named(cell):
                return index, [at, at + 1, at + 2]
            match = REFERENCE.fullmatch(" ".join(cell.split()))
            if match and book_named(match[1]):
                return index, [at]
    raise bible.error(
        "no column has references such as GEN 1:1 or Genesis 1:1, and no three columns have "
        "the book, chapter and verse."
    )


def _header(above: list[Row], places: list[int], bible: Collector) -> list[str]:
    """The row of headings, if there is one. The rows above it are titles."""
    header = above[-1][1] if above and sum(map(bool, above[-1][1])) > 1 else []
    for bible.line, row in above:
        cells = [cell for cell in row if cell]
        place = " ".join(row[index] for index in places if index < len(row))
        # A verse whose reference is wrong must not pass for the headings, or for a title.
        if len(cells) > 1 and re.search(r"\d" if row is header else r"\d[:\s]\d", place):
            raise _not_a_reference(place, bible)
        if row is not header:
            bible.note("row above the first verse", " ".join(cells))
    bible.line = None
    return header


def _doubt_header(header: Row, places: list[int], text: int, bible: Collector) -> None:
    """A row with no known heading may be a verse whose reference is in words."""
    bible.line, cells = header
    *place, words = ("".join(cells[at : at + 1]) for at in (*places, text))
    if _key(place[0]) in _REFERENCE_HEADINGS or _key(words) in _TEXT_HEADINGS:
        return
    if ends_sentence(words) or len(words.split()) > _LONGEST_HEADING_WORDS:
        advice = " If this row is the headings, head the verses' column 'text'."
        raise _not_a_reference(" ".join(place), bible, advice)
    bible.note("row taken for the headings", " ".join(filter(None, cells)))


def _not_a_reference(place: str, bible: Collector, advice: str = "") -> HexaplaError:
    cause = f"'{place[:40]}' is not a reference such as GEN 1:1 or Genesis 1:1-2."
    return bible.error(cause + advice)


def _text_column(
    wanted: str | None, header: list[str], rows: list[Row], places: list[int], bible: Collector
) -> int:
    keys = [_key(heading) for heading in header]
    if wanted is not None:
        if keys.count(_key(wanted)) != 1:
            raise bible.error(f"no one column is headed '{wanted}'. {suggestion(wanted, header)}")
        return keys.index(_key(wanted))
    named = [at for at, key in enumerate(keys) if key in _TEXT_HEADINGS and at not in places]
    worded = {at for _, row in rows for at, cell in enumerate(row) if any(map(str.isalpha, cell))}
    width = max(len(header), len(rows[0][1]))
    columns = named or sorted(at for at in worded - set(places) if at < width)
    if len(columns) != 1:
        headings = f" Its headings are: {', '.join(filter(None, header))}." if header else ""
        raise bible.error(
            f"{len(columns)} columns could hold the verses. Head one 'text', or give its "
            f"heading as `column`.{headings}"
        )
    return columns[0]
