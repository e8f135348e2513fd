"""Decides which of a dictionary's language tags are the project's, and which way it runs."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hexapla.config.sources import DictionarySource
from hexapla.errors import error_in
from hexapla.sources.dictionary.entry import UNTAGGED, Entry
from hexapla.sources.language_tags import (
    closest,
    is_known,
    is_undetermined,
    language_code,
    order_in_name,
    words_in,
)
from hexapla.sources.reading import UserFile


class Sides(NamedTuple):
    head_tag: str
    gloss_tag: str
    turned: bool
    """Whether the headwords are in the second of the source's languages."""


def choose_sides(file: UserFile, entries: Sequence[Entry], source: DictionarySource) -> Sides:
    words = [entry for entry in entries if entry.kind == "word"]
    heads = Counter(tag for entry in words for tag in entry.heads)
    glosses = Counter(tag for entry in entries for tag in entry.glosses)
    first, second = source.languages

    def evidence(head_language: str, gloss_language: str) -> int:
        sides = ((head_language, heads), (gloss_language, glosses))
        return sum(bool(_named(language, tags, source)) for language, tags in sides)

    forward, backward = evidence(first, second), evidence(second, first)
    if forward == backward == 0:
        turned = order_in_name(file, source.languages) == [second, first]
    else:
        turned = backward > forward
    head_language, gloss_language = (second, first) if turned else (first, second)
    return Sides(
        _tag(file, "headwords", head_language, heads, source),
        _tag(file, "glosses", gloss_language, glosses, source),
        turned,
    )


def in_english(file: UserFile, sides: Sides, languages: Sequence[str]) -> list[bool]:
    """Whether the headwords, and whether the glosses, are English.

    For a user who has named no languages, the file's tags tell, or its name. If neither does, the
    glosses are taken to be.
    """
    named = [word for word in words_in(file.plain_name.removesuffix(file.suffix)) if is_known(word)]
    guesses = named[:2] if len(named) > 1 and "eng" in map(language_code, named) else ["", "eng"]
    return [
        language_code((tag if is_known(tag) else guess) if is_undetermined(language) else language)
        == "eng"
        for language, tag, guess in zip(languages, sides[:2], guesses, strict=True)
    ]


def _named(language: str, tags: Counter[str], source: DictionarySource) -> list[str]:
    if given := source.tags.get(language):
        return [tag for tag in tags if tag.lower() == given.lower()]
    return closest(language, tags)


def _tag(
    file: UserFile, side: str, language: str, tags: Counter[str], source: DictionarySource
) -> str:
    present = [tag for tag in tags if tag != UNTAGGED]
    if not present:
        return UNTAGGED
    found = _named(language, tags, source)
    if is_undetermined(language) and not found:
        found = (closest("eng", present) if side == "glosses" else []) or present
    elif not found and language not in source.tags:
        # A private tag such as `qaa` may be any language. A real one is some other language.
        found = [tag for tag in present if not is_known(tag)]
        if not found and side == "glosses" and tags[UNTAGGED] > tags.total() / 2:
            return UNTAGGED
    # A phonetic transcription is never the spelling that is wanted, unless it is asked for.
    found = [tag for tag in found if "fonipa" not in tag] or found
    if len(found) == 1:
        return found[0]
    listed = ", ".join(f"{tag} ({tags[tag]:,})" for tag in present)
    advice = (
        "Name the two languages."
        if is_undetermined(language)
        else f"If one of these is {language}, say so with `tags: {{{language}: its tag}}`."
    )
    raise error_in(str(file), f"its {side} are tagged {listed}. {advice}")
