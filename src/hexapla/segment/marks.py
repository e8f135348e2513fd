"""The pre-tokeniser that all schemes share, and the one way back from pieces to text.

`@` at the edge of a piece says that no space stood there. Punctuation carries these marks, so that
a word has one form wherever it stands. Each punctuation character is a piece of its own, so text
can never spell a tag or an escape in one piece, and `<` and `&` need no escaping.
"""

import re
import sys
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import regex

from hexapla.text import APOSTROPHES, WORD, normalise

MARK = "@"

_ESCAPED = regex.compile(rf"[{MARK}\p{{Z}}\p{{C}}]")
_ESCAPE = re.compile(r"&#([0-9]{1,7});")
_RESERVED = re.compile(r"<(?:unk|/?s|pad|2\w+)>")
_UNIT = regex.compile(rf"({WORD.pattern})|(.)", regex.DOTALL)
# ‘ before a word opens a quotation, so a ’ that ends the same word closes it.
_QUOTED_WORD = rf"(?<=‘)(?>{WORD.pattern})’?(?=’)"
_WORD_WITH_EDGES = rf"(?:(?!‘)[{APOSTROPHES}])?{WORD.pattern}[{APOSTROPHES}]?"
_UNIT_WITH_EDGE_APOSTROPHES = regex.compile(
    rf"({_QUOTED_WORD}|{_WORD_WITH_EDGES})|(.)", regex.DOTALL
)


class Unit(NamedTuple):
    """A word, which a scheme may split, or a finished piece of punctuation."""

    text: str
    is_word: bool


def language_tag(language: str) -> str:
    """The piece that tells a multilingual model which language to write."""
    return f"<2{language}>"


def units(chunk: str, edge_apostrophes: bool) -> list[Unit]:
    """The words and marked punctuation of what stands between two spaces."""
    if chunk.isalnum():
        return [Unit(chunk, True)]
    found = (_UNIT_WITH_EDGE_APOSTROPHES if edge_apostrophes else _UNIT).findall(chunk)
    first_word = next((index for index, (word, _) in enumerate(found) if word), 0)
    result = []
    for index, (word, character) in enumerate(found):
        if word:
            result.append(Unit(word, True))
            continue
        before_word = index + 1 < len(found) and found[index + 1][0]
        left = MARK if index > first_word else ""
        right = MARK if index < first_word or before_word else ""
        result.append(Unit(left + _escape(character) + right, False))
    return result


def marked_forms(punctuation: str) -> set[str]:
    """Every piece that the character in a piece of punctuation can become."""
    bare = punctuation.strip(MARK)
    return {bare, MARK + bare, bare + MARK, MARK + bare + MARK}


def undo(pieces: Iterable[str]) -> str:
    """The text of these pieces. One mark is enough to join two; tags and `<unk>` are left out."""
    parts = []
    glued = True
    for piece in pieces:
        if text := _text_of(piece):
            parts.append(text if glued or piece.startswith(MARK) else f" {text}")
        glued = piece.endswith(MARK)
    return normalise("".join(parts))


def _escape(character: str) -> str:
    return f"&#{ord(character)};" if _ESCAPED.match(character) else character


@lru_cache(maxsize=1 << 16)
def _text_of(piece: str) -> str:
    bare = piece.strip(MARK)
    if escape := _ESCAPE.fullmatch(bare):
        code = int(escape[1])
        if code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF:
            return chr(code)
    return "" if _RESERVED.fullmatch(bare) else bare
