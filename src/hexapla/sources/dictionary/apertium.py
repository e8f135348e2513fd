"""Reads Apertium's bilingual dictionaries (.dix)."""

from collections.abc import Iterator

from lxml import etree

from hexapla.errors import error_in
from hexapla.sources.dictionary.entry import Entry, untagged
from hexapla.sources.reading import UserFile
from hexapla.sources.xml import parse_xml


def apertium_entries(file: UserFile) -> Iterator[Entry]:
    entries = parse_xml(file).findall("section/e")
    # A monolingual dictionary has the same form, but names each entry's lemma.
    if 2 * sum("lm" in entry.attrib for entry in entries) > len(entries):
        raise error_in(str(file), "this is a monolingual dictionary: it has no translations.")
    for entry in entries:
        left, right = (untagged(_side(entry, side)) for side in "lr")
        unusable = "pattern, not a word" if entry.find("re") is not None else ""
        ignored = "deleted entry" if entry.get("i") == "yes" else ""
        yield Entry("word", entry.sourceline, left, right, unusable or ignored)


def _side(entry: etree._Element, side: str) -> str:
    """<i> holds what both sides have in common."""
    return "".join(map(_lemma, entry.xpath(f"i | p/{side}")))


def _lemma(element: etree._Element) -> str:
    """<b/> is a space, <j/> joins two words, and <s/> is a grammatical tag."""
    inside = "".join(_lemma(child) + (child.tail or "") for child in element)
    return " " if element.tag in ("b", "j") else (element.text or "") + inside
