"""Cuts USFM into tokens without losing a character, and finds where its notes end."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexapla.sources.bible.markers import PARAGRAPH_ROLES, Role, role_of

NUMBERED = ("id", "c", "v")

_MARKER = re.compile(
    r"""\\(?:
        (id|c|v)(?![A-Za-z0-9_*-]) \s* ([^\s\\]*) \s?
      | (v|c) (\d[^\s\\]*) \s?  # The space after the marker was forgotten.
      | \+? ([A-Za-z][A-Za-z0-9_-]*+\* | \*)
      | \+? ([A-Za-z][A-Za-z0-9_-]*) \s?
    )""",
    re.VERBOSE,
)


class Token(NamedTuple):
    """A marker and the text after it. `markup + text`, over all tokens, is the file."""

    marker: str
    """Such as `v`, `f` or `f*`, without a `+`. Empty for text before the first marker."""
    number: str
    """The book, chapter or verse after `id`, `c` or `v`."""
    markup: str
    text: str


def tokenise(usfm: str) -> list[Token]:
    tokens = []
    marker, number, markup, end = "", "", "", 0
    for match in _MARKER.finditer(usfm):
        tokens.append(Token(marker, number, markup, usfm[end : match.start()]))
        marker = match[1] or match[3] or match[5] or match[6]
        number, markup, end = match[2] or match[4] or "", match[0], match.end()
    return [*tokens, Token(marker, number, markup, usfm[end:])]


def end_of_note(tokens: Sequence[Token], start: int) -> tuple[int, bool]:
    """The index of the first token after a note's content, and whether it closes it properly.

    A note never runs past a verse. Without its own closing marker it ends at that of another
    kind of note, or else with its paragraph.
    """
    opener, fallback = tokens[start].marker, None
    for index in range(start + 1, len(tokens)):
        marker = tokens[index].marker
        if marker == f"{opener}*":
            return index, True
        if marker in NUMBERED or marker == opener:
            return fallback or index, False
        role = role_of(marker.removesuffix("*"))
        if not fallback and (role is Role.NOTE if marker[-1] == "*" else role in PARAGRAPH_ROLES):
            fallback = index
    return fallback or len(tokens), False
