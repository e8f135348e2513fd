"""Reads LIFT, which FieldWorks and WeSay export."""

import re
from collections.abc import Iterator

from lxml import etree

from hexapla.sources.dictionary.entry import Entry, Tagged, affix_if, tagged
from hexapla.sources.reading import UserFile
from hexapla.sources.xml import parse_xml, text_of

_DATE = re.compile(r"\d{4}-")


def lift_entries(file: UserFile) -> Iterator[Entry]:
    for entry in parse_xml(file).iterfind("entry"):
        # The lexical unit may be a bare root. The citation form is then the word.
        heads = _forms(entry, "lexical-unit/form")
        cited = _forms(entry, "citation/form")
        heads = {tag: cited.get(tag, forms) for tag, forms in heads.items()} or cited
        deleted = "deleted entry" if _DATE.match(entry.get("dateDeleted", "")) else ""
        unusable = deleted or affix_if(*entry.xpath("trait[@name='morph-type']/@value"))
        senses = list(entry.iter("sense", "subsense"))
        if not senses:
            yield Entry("word", entry.sourceline, heads, {}, unusable)
        for sense in senses:
            glosses = _forms(sense, "definition/form") | _forms(sense, "gloss")
            affix = affix_if(*sense.xpath("grammatical-info/@value"))
            yield Entry("word", sense.sourceline, heads, glosses, unusable or affix)
            for example in sense.iterfind("example"):
                texts, translations = _forms(example, "form"), _translations(example)
                if texts or translations:
                    yield Entry("example", example.sourceline, texts, translations, deleted)


def _translations(example: etree._Element) -> Tagged:
    """In each language, a free translation before a literal one."""
    found: Tagged = {}
    for translation in sorted(example.iterfind("translation"), key=_is_literal):
        found = _forms(translation, "form") | found
    return found


def _is_literal(translation: etree._Element) -> bool:
    return translation.get("type", "").lower().startswith(("literal", "back"))


def _forms(parent: etree._Element, path: str) -> Tagged:
    forms = ((form.get("lang", ""), form.find("text")) for form in parent.iterfind(path))
    # FieldWorks files a recording's name as a form in an audio writing system.
    return tagged(
        (tag, text_of(text)) for tag, text in forms if text is not None and "-audio" not in tag
    )
