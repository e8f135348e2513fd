"""Reads Wiktionary tables: `lemma|form|form`, a tab, and English glosses as an HTML list."""

import html
import re
from collections.abc import Iterator

from hexapla.sources.dictionary.entry import UNTAGGED, Entry, affix_if, tagged
from hexapla.sources.language_tags import is_language_name
from hexapla.sources.reading import UserFile
from hexapla.sources.tables import table_rows

_PART = re.compile(r"<i>([^<>]*)</i>(?:<br\s*/?>)*<ol>", re.IGNORECASE)
_ITEM_BREAK = re.compile(r"</?li>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")


def is_wiktionary(file: UserFile) -> bool:
    return b"<ol><li>" in file.head(2**16)


def wiktionary_language(file: UserFile) -> str:
    """The headwords' language, which a name such as `Basque-English Wiktionary...` gives."""
    name = file.plain_name.partition("-English")[0]
    return name if is_language_name(name) else UNTAGGED


def wiktionary_entries(file: UserFile) -> Iterator[Entry]:
    language = wiktionary_language(file)
    for number, forms, senses in _rows(file):
        heads = tagged([(language, forms[0])])
        unlabelled, *parts = _PART.split(senses)
        lists = list(zip(parts[::2], parts[1::2], strict=True)) or [("", unlabelled)]
        for part_of_speech, items in lists:
            glosses = (html.unescape(_TAG.sub("", item)) for item in _ITEM_BREAK.split(items))
            english = tagged(("en", gloss) for gloss in glosses)
            yield Entry("word", number, heads, english, affix_if(part_of_speech))


def wiktionary_forms(file: UserFile) -> Iterator[tuple[int, str]]:
    """Each lemma and inflected form, with its line number."""
    return ((number, form) for number, forms, _ in _rows(file) for form in forms)


def _rows(file: UserFile) -> Iterator[tuple[int, list[str], str]]:
    for number, cells in table_rows(file):
        lists = [cell for cell in cells if _ITEM_BREAK.search(cell)]
        forms, *others = [cell for cell in cells if cell not in lists] or [""]
        yield number, forms.split("|"), "".join(lists or others[:1])
