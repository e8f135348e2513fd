"""Reads TEI dictionaries, as FreeDict and TEI Lex-0 write them."""

from collections.abc import Iterator

from lxml import etree

from hexapla.sources.dictionary.entry import UNTAGGED, Entry, Tagged, affix_if, tagged, untagged
from hexapla.sources.reading import UserFile
from hexapla.sources.xml import XML_LANG, local_name, parse_xml, text_of

_ENTRIES = ("entry", "re")
_REMARKS = frozenset({"note", "usg", "gramGrp", "xr", "lbl"})
_TRANSLATIONS = ("trans", "translation", "translationEquivalent")


def tei_entries(file: UserFile) -> Iterator[Entry]:
    for entry in parse_xml(file).iter(*(f"{{*}}{name}" for name in _ENTRIES)):
        parts = list(_own_parts(entry))
        heads = _texts([part for part in parts if _is_headword(part)])
        translations = [part for part in parts if _is_translation(part) and _translations([part])]
        definitions = [part for part in parts if local_name(part) == "def"]
        # FreeDict explains a plural in a note: "Plural of ufagio: broom".
        notes = entry.findall("{*}sense/{*}note[@type='def']")
        labels = [text_of(part) for part in parts if local_name(part) in ("pos", "gram")]
        # Where there are translations, definitions may be in the headword's language.
        glosses = _translations(translations) or _texts(definitions or notes)
        yield Entry("word", entry.sourceline, heads, glosses, affix_if(*labels))
        for unread in _of_other_senses(definitions + notes, translations or definitions or notes):
            if text := untagged(text_of(unread, _REMARKS)):
                yield Entry("word", unread.sourceline, heads, text, "sense with no translation")
        for example in filter(_is_example, parts):
            quotes = _texts(list(example.iterchildren("{*}quote", "{*}q")))
            inside = [part for part in example if _is_translation(part)]
            yield Entry("example", example.sourceline, quotes, _translations(inside))


def _own_parts(element: etree._Element) -> Iterator[etree._Element]:
    """The descendants, but for those of subentries, examples, translations and etymologies."""
    for child in element:
        if local_name(child) not in (*_ENTRIES, "etym", "xr", "note"):
            yield child
            if not (_is_example(child) or _is_translation(child)):
                yield from _own_parts(child)


def _of_other_senses(
    definitions: list[etree._Element], glosses: list[etree._Element]
) -> list[etree._Element]:
    """The definitions whose sense has none of the glosses: in it, within it or above it."""
    glossed = {gloss.getparent() for gloss in glosses}
    enclosing = {holder for gloss in glosses for holder in gloss.iterancestors()}
    return [
        definition
        for definition in definitions
        if definition.getparent() not in enclosing
        and glossed.isdisjoint(definition.iterancestors())
    ]


def _is_headword(part: etree._Element) -> bool:
    return local_name(part) == "orth" and not part.getparent().get("type", "").startswith("infl")


def _is_example(part: etree._Element) -> bool:
    return local_name(part) == "eg" or (local_name(part), part.get("type")) == ("cit", "example")


def _is_translation(part: etree._Element) -> bool:
    name = local_name(part)
    return name == "trans" or (name == "cit" and part.get("type") in _TRANSLATIONS)


def _translations(parts: list[etree._Element]) -> Tagged:
    paths = ("{*}quote", "{*}tr", "{*}form/{*}orth")
    return _texts([text for part in parts for path in paths for text in part.iterfind(path)])


def _texts(elements: list[etree._Element]) -> Tagged:
    return tagged((_language(element), text_of(element, _REMARKS)) for element in elements)


def _language(element: etree._Element) -> str:
    """The nearest tag within the entry.

    One further out is the language of the document as a whole, and a translation does not inherit
    the tag of the example or entry that it translates.
    """
    for holder in (element, *element.iterancestors()):
        if tag := holder.get(XML_LANG):
            return tag
        if local_name(holder) in (*_ENTRIES, "def") or _is_translation(holder):
            break
    return UNTAGGED
