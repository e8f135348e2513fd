"""Tells which format each file of a Bible is in, and has it read."""

import re
from collections.abc import Callable
from functools import partial
from typing import get_args

from hexapla.config.bibles import BibleFormat, BibleSource
from hexapla.errors import error_in
from hexapla.sources.bible import ebible, xml_formats
from hexapla.sources.bible.books import book_named
from hexapla.sources.bible.collector import Collector
from hexapla.sources.bible.json_layouts import is_json_bible, read_json_bible
from hexapla.sources.bible.paratext import project_books
from hexapla.sources.bible.pythonbible import is_pythonbible, read_pythonbible
from hexapla.sources.bible.table import REFERENCE, read_table
from hexapla.sources.bible.usfm import read_usfm
from hexapla.sources.reading import UserFile
from hexapla.sources.tables import TABLE_SUFFIXES
from hexapla.sources.xml import root_tag

_XML_ROOTS = {"usx": "usx", "usfx": "usfx", "osis": "osis", "XMLBIBLE": "zefania", "cesDoc": "ces"}
_SUFFIXES = {".usfm": "usfm", ".sfm": "usfm", ".ptx": "usfm", ".usx": "usx", ".osis": "osis"}
_USFM = re.compile(r"^\s*\\id [0-9A-Za-z]{3}\b|\\c \d+\s.*\\v \d", re.DOTALL)
# A folder that holds a Bible in a format of its own often has such files beside it.
_GENERAL = ("json", "table", "ebible")
_INDEXES = ("books.json", ebible.REFERENCES)


def format_of(file: UserFile) -> str | None:
    """The format that a file has if it is a Bible. Any table or plain text might be one."""
    if file.is_paperwork or file.suffix == ".bak" or file.plain_name == ebible.REFERENCES:
        return None
    head = file.head(4096).decode("utf-8-sig", errors="ignore")
    if head.lstrip().startswith("<") and (root := root_tag(file)) in _XML_ROOTS:
        return _XML_ROOTS[root]
    if file.suffix in _SUFFIXES:
        return _SUFFIXES[file.suffix]
    if file.suffix in TABLE_SUFFIXES:
        return "table"
    if is_json_bible(file):
        return "json"
    if is_pythonbible(file):
        return "pythonbible"
    if file.suffix not in (".xml", ".md") and _USFM.search(head):
        return "usfm"
    cells = (line.partition("\t")[0] for line in head.splitlines() if "\t" in line)
    if any((match := REFERENCE.fullmatch(cell)) and book_named(match[1]) for cell in cells):
        return "table"
    return "ebible" if file.suffix == ".txt" else None


def collect(files: list[UserFile], source: BibleSource) -> Collector:
    """Reads the files that hold the Bible, and notes those that look as if they might."""
    formats = {file: format_of(file) for file in files}
    chosen = _choose(formats, source.format)
    if not chosen:
        names = ", ".join(get_args(BibleFormat))
        cause = f"no Bible in a known format was found. Name it with `format`: {names}."
        raise error_in(source.path, cause)
    bible, suffixes = Collector(), {file.suffix for file in chosen} - {".py"}
    for file in files:
        bible.start_file(file)
        is_alike = file.suffix in suffixes or formats[file] in ("json", "table")
        if file in chosen:
            _reader(chosen[file], file, files, source)(file, bible)
        elif is_alike and not file.is_paperwork and file.plain_name not in _INDEXES:
            bible.note("file not read")
    return bible


def _choose(formats: dict[UserFile, str | None], wanted: str | None) -> dict[UserFile, str]:
    found = {file: name for file, name in formats.items() if name}
    if wanted:
        files = [file for file, name in found.items() if name == wanted]
        rest = [f for f in formats if not f.is_paperwork and f.plain_name != ebible.REFERENCES]
        found = dict.fromkeys(files or rest, wanted)
    for general in reversed(_GENERAL):
        found = {file: name for file, name in found.items() if name != general} or found
    usfm = [file for file, name in found.items() if name == "usfm"]
    books = set(project_books(usfm, list(formats)))
    return {file: name for file, name in found.items() if name != "usfm" or file in books}


def _reader(
    name: str, file: UserFile, files: list[UserFile], source: BibleSource
) -> Callable[[UserFile, Collector], None]:
    if name == "ebible":
        return partial(ebible.read_ebible, ebible.references_for(file, files))
    if name == "table":
        return partial(read_table, source.column)
    if name in xml_formats.DIALECTS:
        return partial(xml_formats.read_xml, xml_formats.DIALECTS[name])
    return {"usfm": read_usfm, "json": read_json_bible, "pythonbible": read_pythonbible}[name]
