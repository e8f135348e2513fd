"""Writes a book as USFM, with the draft in its slots."""

import re
from collections.abc import Iterator, Mapping

from hexapla.draft.book import Book, Node, Slot
from hexapla.text import normalise

# Look-alikes of the characters that start a marker, an attribute and a no-break space.
_HARMLESS = str.maketrans("\\|~", "⧵¦∼")
_LINE_BREAK = re.compile("/(?=/)")


def as_text(text: str) -> str:
    """On one line, and with nothing that USFM would take for markup."""
    return _LINE_BREAK.sub("∕", normalise(text).translate(_HARMLESS))


def write_usfm(book: Book, drafted: Mapping[Slot, str]) -> str:
    usfm = re.sub(" +", " ", "".join(_pieces(book, drafted)))
    return usfm.replace(" \n", "\n").rstrip(" ") + "\n"


def _pieces(book: Book, drafted: Mapping[Slot, str]) -> Iterator[str]:
    def text(node: Node) -> str:
        return drafted.get(node, node.text) if isinstance(node, Slot) else node.text

    yield f"\\id {book.code} - Machine draft by Hexapla, not yet checked\n\\ide UTF-8 "
    chapter = 0
    for block in book.blocks:
        if block.chapter != chapter:
            chapter = block.chapter
            yield f"\n\\c {chapter} "
        yield from map(text, block.lead)
        if block.label:
            yield f"\n\\v {block.label} "
        elif block.span:
            yield " "
        yield from map(text, block.body)
