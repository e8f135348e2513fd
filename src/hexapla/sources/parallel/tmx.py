"""Reads translation memories in TMX."""

from collections.abc import Iterator

from lxml import etree

from hexapla.config.sources import AlignedSource
from hexapla.errors import error_in
from hexapla.sources.language_tags import closest
from hexapla.sources.reading import UserFile
from hexapla.sources.xml import XML_LANG, stream_xml, text_of

# These hold the formatting codes of the original document.
_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})


def tmx_units(file: UserFile, source: AlignedSource) -> Iterator[tuple[int, list[str]]]:
    """The line on which each unit begins, and its text in each of the source's languages."""
    present = sorted({tag for unit in stream_xml(file, "tu") for tag in _segments(unit)})
    tags = [_tag_for(language, present, file, source) for language in source.languages]
    if len(set(tags)) < len(tags):
        raise error_in(str(file), "one tag fits two of the languages. Give `tags`.")
    for unit in stream_xml(file, "tu"):
        segments = _segments(unit)
        yield unit.sourceline, [segments.get(tag, "") for tag in tags]


def _segments(unit: etree._Element) -> dict[str, str]:
    return {
        (variant.get(XML_LANG) or variant.get("lang", "")).lower(): text_of(segment, _CODES)
        for variant in unit.iterchildren("{*}tuv", reversed=True)
        for segment in variant.iterchildren("{*}seg")
    }


def _tag_for(language: str, present: list[str], file: UserFile, source: AlignedSource) -> str:
    given = source.tags.get(language)
    found = (
        [tag for tag in present if tag == given.lower()] if given else closest(language, present)
    )
    if len(found) == 1:
        return found[0]
    cause = (
        f"cannot tell which of its languages ({', '.join(present) or 'none'}) is {language}."
        f" Give `tags: {{{language}: one of them}}`."
    )
    raise error_in(str(file), cause)
