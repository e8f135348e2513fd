"""Reads a Paratext project's renderings of Biblical terms (TermRenderings.xml)."""

import re
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from pathlib import Path

from hexapla.sources.dictionary.entry import Entry, tagged, untagged
from hexapla.sources.language_tags import closest
from hexapla.sources.reading import UserFile
from hexapla.sources.xml import parse_xml
from hexapla.text import normalise

# Terms are named in Hebrew and Greek. sil-machine ships their glosses in these languages.
_GLOSS_LANGUAGES = ("en", "es", "fr", "id", "pt")
_ENGLISH_LISTS = ("AllBiblicalTerms.xml", "BiblicalTermsSILNT.xml", "BiblicalTermsP6NT.xml")
_PROJECT_LIST = "ProjectBiblicalTerms.xml"
_SENSE_NUMBER = re.compile(r" \d+(?:\.\d+)*$")


def rendering_entries(
    file: UserFile, neighbours: Sequence[UserFile], languages: Sequence[str]
) -> Iterator[Entry]:
    tags = [tag for code in reversed(languages) for tag in closest(code, _GLOSS_LANGUAGES)]
    tag = tags[0] if tags else "en"
    terms = list(parse_xml(file).iter("TermRendering"))
    ids = [normalise(term.get("Id", "")) for term in terms]
    glosses = _glosses(set(ids), tag, neighbours)
    for term, term_id in zip(terms, ids, strict=True):
        # An asterisk stands for any affix, and one inside a word leaves no word.
        patterns = re.split(r"\|\||\n", term.findtext("Renderings") or "")
        words = [pattern for pattern in patterns if not re.search(r"\w\*+\w", pattern)]
        heads = untagged(*(word.replace("*", "") for word in words))
        gloss = _SENSE_NUMBER.sub("", glosses.get(term_id, ""))
        guess = "rendering guessed by Paratext" if term.get("Guess") == "true" else ""
        yield Entry("word", term.sourceline, heads, tagged([(tag, gloss)]), guess)


def _glosses(ids: set[str], tag: str, neighbours: Sequence[UserFile]) -> dict[str, str]:
    """Glosses by term, from the first list that has each."""
    lists = [_shipped(f"BiblicalTerms{tag.title()}.xml")]
    if tag == "en":
        own = [file for file in neighbours if file.plain_name == _PROJECT_LIST]
        lists = [*own, *lists, *map(_shipped, _ENGLISH_LISTS)]
    found: dict[str, str] = {}
    for terms in lists:
        if ids <= found.keys():
            break
        for term in parse_xml(terms).iter("Term", "Localization"):
            if gloss := term.get("Gloss") or term.findtext("Gloss"):
                found.setdefault(normalise(term.get("Id", "")), gloss)
    return found


def _shipped(name: str) -> UserFile:
    # Found without importing the package, which takes seconds.
    return UserFile(
        Path(str(distribution("sil-machine").locate_file(f"machine/corpora/{name}"))), name
    )
