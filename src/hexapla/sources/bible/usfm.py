"""Reads USFM, as Paratext and other editors write it."""

import re

from hexapla.sources.bible.books import PROTESTANT_BOOKS, book_named
from hexapla.sources.bible.collector import Collector
from hexapla.sources.bible.markers import PARAGRAPH_ROLES, Role, role_of
from hexapla.sources.bible.usfm_tokens import NUMBERED, Token, end_of_note, tokenise
from hexapla.sources.reading import UserFile

_BOOK_IN_FILE_NAME = re.compile(rf"(?:\d\d[-_ ]?)?({'|'.join(PROTESTANT_BOOKS)})")
_LINE_BREAK = re.compile(r"(?<!:)//")
_OPEN_SIDEBAR = "a sidebar (\\esb) before this line is not closed by \\esbe."
# Before these closing markers a bare value is an attribute. Elsewhere it needs a name.
_HAVE_DEFAULT_ATTRIBUTE = ("*", "w*", "rb*", "xt*", "jmp*", "ref*", "k*", "tl*", "wl*")


def read_usfm(file: UserFile, bible: Collector) -> None:
    tokens = tokenise(file.text())
    if not any(token.marker == "id" for token in tokens):
        bible.start_book(_book_from_name(file, bible))
    starts = {"id": bible.start_book, "c": bible.start_chapter, "v": bible.start_verse}
    in_sidebar, resume, line = False, 0, 1
    for index, (marker, number, markup, text) in enumerate(tokens):
        bible.line = line
        line += markup.count("\n") + text.count("\n")
        if index < resume:
            continue
        if marker in NUMBERED:
            if in_sidebar:
                raise bible.error(_OPEN_SIDEBAR)
            starts[marker](number)
        elif marker in ("esb", "esbe"):
            in_sidebar = marker == "esb"
            bible.start_paragraph(Role.PARAGRAPH)
        elif marker and marker[-1] != "*":
            role = role_of(marker)
            if role is Role.NOTE:
                resume = _skip_note(tokens, index, bible)
                continue
            if role in PARAGRAPH_ROLES:
                if marker[0] == "i" and bible.chapter and text.strip():
                    bible.note("introduction inside a chapter", text)
                elif role is Role.HEADING and bible.chapter and "\n" in (markup + text).rstrip():
                    # The verse may go on there, with its paragraph marker forgotten.
                    bible.note("line taken as part of a heading", markup + text)
                bible.start_paragraph(role)
            elif role is Role.CELL:
                bible.add(" ")
            elif role is Role.UNKNOWN and bible.chapter and not _is_closed(tokens, index):
                bible.note("unknown marker, its text kept", markup + text, dropped=False)
        if not in_sidebar:
            bible.add(plain_text(text, tokens[index + 1].marker if index + 1 < len(tokens) else ""))
    if in_sidebar:
        raise bible.error(_OPEN_SIDEBAR)


def _book_from_name(file: UserFile, bible: Collector) -> str:
    name = file.plain_name.rpartition(".")[0]
    match = _BOOK_IN_FILE_NAME.match(name)
    book = book_named(name) or (match and match[1])
    if not book:
        raise bible.error("there is no \\id line. Begin the file with one, such as \\id GEN.")
    bible.note("no \\id line, book taken from the file's name", book, dropped=False)
    return book


def _skip_note(tokens: list[Token], start: int, bible: Collector) -> int:
    end, closed = end_of_note(tokens, start)
    if not closed:
        bible.note("note not closed", "".join(t.markup + t.text for t in tokens[start:end]))
    return end


def _is_closed(tokens: list[Token], index: int) -> bool:
    """Whether a marker is plainly a character style or a milestone."""
    closers = ("*", f"{tokens[index].marker}*")
    return any(token.marker in closers for token in tokens[index + 1 : index + 2])


def plain_text(text: str, next_marker: str) -> str:
    if "|" in text and next_marker.endswith("*"):
        words, _, attributes = text.partition("|")
        if '="' in attributes or next_marker in _HAVE_DEFAULT_ATTRIBUTE:
            text = words
    if "//" in text:
        text = _LINE_BREAK.sub(" ", text)
    return text.replace("~", "\u00a0")
