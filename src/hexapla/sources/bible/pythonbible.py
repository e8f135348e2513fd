"""Reads the Bible in a `pythonbible-*` package as data: its code is never run."""

import re

from hexapla.sources.bible.books import book_numbered
from hexapla.sources.bible.collector import Collector
from hexapla.sources.reading import UserFile

# A package holds the text six times, and the other five have verse numbers or HTML.
_READERS_TEXT = re.compile(rb'from pythonbible\b[^"]*"""[^\d<]')
_OFFSETS = re.compile(r"\{([\s\d:,]+)\}")
_OFFSET = re.compile(r"\b(\d{1,2})(\d{3})(\d{3}): (\d{1,9})")
_PLACEHOLDER = "dummy verses inserted by amos"
_STANZA_HEADING = re.compile(r"  [A-Z]+( AND [A-Z]+)?\s*$")


def is_pythonbible(file: UserFile) -> bool:
    head = file.head(1024)
    return not file.plain_name.startswith("html") and bool(_READERS_TEXT.search(head))


def read_pythonbible(file: UserFile, bible: Collector) -> None:
    """The module holds one string, then a table of where each verse starts and one of its end."""
    parts = file.text().split('"""')
    tables = [_OFFSET.findall(table) for table in _OFFSETS.findall(parts[-1])[:2]]
    if len(parts) != 3 or len(tables) != 2 or "\\" in parts[1]:
        raise bible.error("this is not a pythonbible module with one plain string and its offsets.")
    ends = {tuple(reference): int(end) for *reference, end in tables[1]}
    if parts[1][max(ends.values(), default=0) :].strip():
        raise bible.error("its text runs past its offsets. Use the package as it was published.")
    for book, chapter, verse, start in tables[0]:
        if (book, chapter, verse) not in ends:
            raise bible.error(f"verse {book}{chapter}{verse} has a start but no end.")
        text = parts[1][int(start) : ends[book, chapter, verse]]
        if (book, chapter) == ("19", "119"):
            text = _STANZA_HEADING.sub("", text)
        text = text.replace("`", "'").replace(_PLACEHOLDER, "")
        bible.add_verse(book_numbered(book) or book, chapter, verse, text)
