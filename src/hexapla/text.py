"""What every stage agrees on about text: its normal form, its words, when two lines are alike."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import regex

_BREAKS_AND_SPACES = re.compile(r"[ \t\n\r\f\v\x1c-\x1f\x85\u2028\u2029]+")
APOSTROPHES = "'’‘`´′"
"""Punctuation that people type for an apostrophe. Between two letters it is part of the word."""
_APOSTROPHE_LETTERS = "ʼʻꞌ"
_ONE_APOSTROPHE = str.maketrans(dict.fromkeys(f"{APOSTROPHES}{_APOSTROPHE_LETTERS}ʔ", "'"))

# Private-use characters are letters in orthographies that Unicode has not reached.
_LETTER = r"\p{L}\p{M}\p{N}\p{Co}"
_NOT_LETTER_OR_DIGIT = regex.compile(rf"[^{_LETTER}]+|[{_APOSTROPHE_LETTERS}]")
_LETTERS = rf"[{_LETTER}\u200c\u200d]+"
WORD = regex.compile(rf"{_LETTERS}(?:[{APOSTROPHES}]{_LETTERS})*")
_AROUND_WORDS = regex.compile(f"({WORD.pattern})")
_WORD_OR_MARK = regex.compile(rf"{WORD.pattern}|\S")


def normalise(text: str) -> str:
    """NFC, on one line, with single spaces. No-break and zero-width spaces are text, and stay."""
    text = unicodedata.normalize("NFC", text)
    if "  " in text or not text.isprintable():
        text = _BREAKS_AND_SPACES.sub(" ", text)
    return text.strip(" ")


def chunks(text: str) -> list[str]:
    """What stands between the spaces of the normalised text."""
    text = normalise(text)
    return text.split(" ") if text else []


def respell(text: str, replacements: Iterable[Sequence[str]]) -> str:
    """Normalised text after ordered (regular expression, replacement) rules."""
    text = normalise(text)
    for pattern, replacement in replacements:
        text = normalise(regex.sub(pattern, replacement, text))
    return text


def match_key(text: str) -> str:
    """Equal for lines that differ only in case, spacing or punctuation."""
    return _NOT_LETTER_OR_DIGIT.sub("", unicodedata.normalize("NFC", text.casefold()))


def tokens(text: str) -> list[str]:
    """Words with punctuation split off, as the papers count and score them."""
    return _WORD_OR_MARK.findall(text)


def fold_letters(text: str) -> str:
    """In lower case, with `'` for every spelling of an apostrophe or a glottal stop."""
    return unicodedata.normalize("NFC", text.lower()).translate(_ONE_APOSTROPHE)


def around_words(text: str) -> list[str]:
    """The text in parts, of which those at odd places are its words."""
    return _AROUND_WORDS.split(text)


def capitalised(text: str) -> str:
    return text[0].title() + text[1:]
