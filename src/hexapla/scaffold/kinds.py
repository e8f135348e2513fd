"""Tells what kind of source a file or folder is."""

import re
import statistics
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from hexapla.errors import HexaplaError, error_in
from hexapla.scaffold.languages import in_headings, of_each_file
from hexapla.sources.bible import ebible
from hexapla.sources.bible.collector import Collector
from hexapla.sources.bible.formats import format_of
from hexapla.sources.bible.table import read_table
from hexapla.sources.dictionary.formats import dictionary_format
from hexapla.sources.reading import UserFile, files_under
from hexapla.sources.selection import data_files
from hexapla.sources.tables import TABLE_SUFFIXES, separator_in, table_rows
from hexapla.sources.xml import root_tag

KINDS = ("bible", "dictionary", "parallel", "testset", "text", "wordlist")

_TEST_SET = re.compile(r"flores|ntrex|udhr|(?<![a-z])(dev)?test(set)?(?![a-z])", re.IGNORECASE)
_DICTIONARY_HEADING = re.compile(
    r"(\w+[ _])?(headword|lexeme|lemma|gloss|meaning|definition|examples?)([ _][\w()]+)?",
    re.IGNORECASE,
)
_SAMPLE = 200
_WORDS_IN_A_PHRASE = 3


def kind_of(path: Path) -> str:
    files = data_files(path)
    kinds = {kind for file in files if (kind := _shown_by_format(file))}
    # Term renderings lie inside a Paratext project, which is first of all a Bible.
    if not kinds and "paratext" in map(dictionary_format, files):
        return "dictionary"
    if len(kinds) > 1:
        raise several_sources(path)
    kind = kinds.pop() if kinds else _shown_by_content(path, files)
    return "testset" if kind == "parallel" and is_named_as_test_set(path) else kind


def is_named_as_test_set(path: Path) -> bool:
    return bool(_TEST_SET.search(path.name))


def several_sources(path: Path) -> HexaplaError:
    return error_in(path, f"it holds several sources. Name each of them, as in {path / '*'}.")


def is_table(file: UserFile) -> bool:
    return file.suffix in TABLE_SUFFIXES or (not root_tag(file) and bool(separator_in(file)))


def _shown_by_format(file: UserFile) -> str | None:
    if dictionary_format(file) not in (None, "table", "paratext"):
        return "dictionary"
    if root_tag(file) in ("tmx", "udhr"):
        return "parallel"
    return None if format_of(file) in (None, "table", "ebible") else "bible"


def _shown_by_content(path: Path, files: Sequence[UserFile]) -> str:
    """Plain text and tables can hold anything."""
    files = [file for file in files if file.plain_name != ebible.REFERENCES] or files
    if _is_a_bible(files[0], files_under(path)):
        return "bible"
    plain = [file for file in files if not is_table(file)]
    if len(set(of_each_file(plain).values())) > 1:
        return "parallel"
    kinds = {_of_lines(file) if file in plain else _of_table(file) for file in files[:_SAMPLE]}
    if len(kinds) > 1:
        raise several_sources(path)
    return kinds.pop()


def _is_a_bible(file: UserFile, files: list[UserFile]) -> bool:
    bible = Collector()
    bible.start_file(file)
    references = ebible.references_for(file, files)
    try:
        if format_of(file) == "table":
            read_table(None, file, bible)
        elif format_of(file) == "ebible":
            ebible.read_ebible(references, file, bible)
    except HexaplaError:
        pass  # If it got as far as a verse, it is a Bible with a fault that reading will report.
    return bool(bible.verses)


def _of_lines(file: UserFile) -> str:
    lines = list(islice(filter(str.strip, file.lines()), _SAMPLE))
    return "wordlist" if lines and _usual_words(lines) < 2 else "text"


def _of_table(file: UserFile) -> str:
    rows = [cells for _, cells in islice(table_rows(file), _SAMPLE)]
    if 2 * sum(len(cells) == 3 and cells[2].isupper() for cells in rows) > len(rows):
        return "wordlist"  # UniMorph: a lemma, a form and its features.
    if any(_DICTIONARY_HEADING.fullmatch(cell) for cells in rows[:3] for cell in cells):
        return "dictionary"
    columns = [
        _usual_words(cells)
        for index in range(max(map(len, rows), default=0))
        if (cells := [c for row in rows[1:] for c in row[index : index + 1] if _has_letters(c)])
    ]
    has_text_column = any(cell.lower() == "text" for cells in rows[:3] for cell in cells)
    if len(in_headings(file)) < 2 and (len(columns) < 2 or has_text_column):
        return "text" if max(columns, default=2) >= 2 else "wordlist"
    return "parallel" if max(columns, default=0) >= _WORDS_IN_A_PHRASE else "dictionary"


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _usual_words(texts: Sequence[str]) -> float:
    return statistics.median(len(text.split()) for text in texts)
