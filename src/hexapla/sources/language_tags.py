"""Matches what files call a language (`sw`, `swa`, `Swahili`) with a project's code for it."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from hexapla.sources.reading import UserFile

if TYPE_CHECKING:
    from iso639 import Language

UNDETERMINED = "und"
_SUBTAG_SEPARATOR = re.compile(r"[-_]")


def is_undetermined(code: str) -> bool:
    """Whether the user has left the language open, as on the command line."""
    return code.partition("_")[0] == UNDETERMINED


def is_known(tag: str) -> bool:
    """Whether the tag names a language of ISO 639. A private tag such as `qaa` does not."""
    return language_code(tag) is not None


def language_code(tag: str) -> str | None:
    """The ISO 639-3 code for a tag or a name."""
    language, _ = _parse(tag)
    return language.part3 if language else None


def is_language_name(word: str) -> bool:
    return len(word) > 3 and word.casefold() in _languages()


def closeness(code: str, tag: str) -> int:
    """How surely the tag names the language with this code: from 0, not at all, to 4."""
    if code and code.casefold() == tag.casefold().replace("-", "_"):
        return 4
    (ours, our_variety), (theirs, their_variety) = _parse(code), _parse(tag)
    if not (ours and theirs) or (our_variety and their_variety and our_variety != their_variety):
        return 0
    if ours == theirs:
        return 3 if our_variety == their_variety else 2
    return int(ours.macrolanguage == theirs.part3 or theirs.macrolanguage == ours.part3)


def closest(code: str, tags: Iterable[str]) -> list[str]:
    """The tags that name the language best: none, one, or several that tie."""
    scores = {tag: closeness(code, tag) for tag in tags}
    best = max(scores.values(), default=0)
    return [tag for tag, score in scores.items() if score == best > 0]


def words_in(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name)


def order_in_name(file: UserFile, languages: Iterable[str]) -> list[str]:
    """Those of the languages that are in a name such as `eng-swh.tei`, in its order."""
    words = words_in(file.plain_name.removesuffix(file.suffix))
    codes = list(languages)
    return list(dict.fromkeys(code for word in words for code in codes if closeness(code, word)))


def _parse(tag: str) -> tuple["Language | None", str]:
    """The language, and what follows it in the tag, such as a script or region."""
    if language := _languages().get(tag.casefold()):
        return language, ""
    first, *rest = _SUBTAG_SEPARATOR.split(tag.casefold(), maxsplit=1)
    return _languages().get(first), "".join(rest)


@cache
def _languages() -> dict[str, "Language"]:
    """By code and by name. A name that several share goes to the macrolanguage, if there is one."""
    # Importing this takes half a second, which Bibles and plain text are spared.
    from iso639 import ALL_LANGUAGES

    found: dict[str, Language] = {}
    for language in sorted(ALL_LANGUAGES, key=lambda x: (x.status == "A", x.scope == "M", x.part3)):
        names = [language.name, *(other.print for other in language.other_names or [])]
        plain = (name.partition(" (")[0].casefold() for name in names)
        codes = filter(None, (language.part1, language.part2b, language.part3))
        found |= dict.fromkeys([*(name for name in plain if len(name) > 3), *codes], language)
    del found[UNDETERMINED]
    return found
