"""Finds languages in the names, headings and metadata of files."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from hexapla.sources.bible.verses import BOOKS
from hexapla.sources.language_tags import closeness, is_language_name, language_code, words_in
from hexapla.sources.reading import UserFile
from hexapla.sources.tables import table_rows

ENGLISH = "eng"

# Nearly any three letters are some language's code. These are far likelier to mean something else.
_OTHER_WORDS = """txt csv tsv tab xml zip tmx tei dix sfm usx mdf raw doc src ref tgt trg dev tst
all new old the and for our one two big own lex dic pos seg sub tok tmp out res mix set day man web
net kjv asv bsb niv esv nlt nas msg rsv oeb ult ust ylt id no my nt ot db gz bz xz val mono label"""
_NOT_LANGUAGES = {*_OTHER_WORDS.split(), *(book.lower() for book in BOOKS if book != "HEB")}
# Where Paratext, the Digital Bible Library, USFX, OSIS, CES, Zefania and JSON name the language.
_DECLARED = re.compile(
    r"""(?:<LanguageIsoCode>|<iso>|<languageCode>|<osisText[^>]*xml:lang=.|<language[^>]* id=.
    |<language(?:\ [^>]*)?>|"language"\s*:\s*")\s*([A-Za-z]{2,3})(?![A-Za-z])""",
    re.VERBOSE,
)
_COMMON_ENGLISH = {"and", "of", "that", "with", "you", "was", "for", "not", "his", "have"}
_SHARE_OF_THE = 0.025


def in_name(name: str) -> list[str]:
    """The languages of a name such as `swh-okcv`, `corpus.en-sw` or `Basque-English.tsv`."""
    words = words_in(name)
    # Two letters name a language only alone, in a pair, or between dots.
    short = re.findall(r"(?:^|\.)([a-z]{2})(?=\.|$)|(?<![a-z])([a-z]{2})-([a-z]{2,3})\b", name)
    allowed = {word for match in short for word in match}
    codes = (
        language_code(word)
        for word in words
        if word.lower() not in _NOT_LANGUAGES
        and (is_language_name(word) or (word.islower() and (len(word) == 3 or word in allowed)))
    )
    return list(dict.fromkeys(filter(None, codes)))


def in_path(path: Path, count: int) -> list[str]:
    """The languages of a file's name, or else its folder's, if that names just `count`."""
    named = in_name(path.name) or (in_name(path.parent.name) if path.is_file() else [])
    if count == 1:
        named = in_name(path.suffix) or named
    return named if len(named) == count else []


def of_each_file(files: Iterable[UserFile]) -> dict[UserFile, str]:
    """The language that each name gives last, as `corpus.en-sw.sw` holds Swahili."""
    return {
        file: named[-1]
        for file in files
        if (named := in_name(file.suffix) or in_name(file.plain_name))
    }


def in_headings(file: UserFile) -> list[str]:
    """The languages of the first of a table's top rows that names any."""
    for _, cells in islice(table_rows(file), 5):
        names = [cell for cell in cells if _names_a_language(cell.lower())]
        codes = list(dict.fromkeys(filter(None, map(language_code, names))))
        # A row of short words is not a row of codes unless it is surely about languages.
        if ENGLISH in codes or (codes and all(map(is_language_name, names))):
            return codes
    return []


def _names_a_language(cell: str) -> bool:
    is_tag = bool(re.fullmatch(r"[a-z]{2,3}([-_][a-z]{2,4})?", cell))
    return (is_tag or is_language_name(cell)) and cell not in _NOT_LANGUAGES


def declared(files: Sequence[UserFile]) -> list[str]:
    """The languages that a Bible's files or their metadata state."""
    heads = (
        file.head(2**15).decode("utf-8", errors="ignore")
        for file in files
        if file.suffix in (".xml", ".json", ".ssf", ".osis")
    )
    tags = (match[1] for head in heads if (match := _DECLARED.search(head)))
    return list(dict.fromkeys(filter(None, map(language_code, tags))))


def is_english(texts: Iterable[str]) -> bool:
    words = Counter(words_in(" ".join(texts).lower()))
    # Creoles share many of these words, but seldom spell "the" so.
    return words["the"] > _SHARE_OF_THE * words.total() and len(_COMMON_ENGLISH & words.keys()) > 3


def as_in_project(code: str, preferred: Iterable[str]) -> str:
    """One code for one language: `swa` in a file's name is the project's `swh`."""
    return next((other for other in preferred if closeness(other, code)), code)
