"""Reads USX, USFX, OSIS, Zefania and CES XML, which differ only in what their elements mean."""

import re
from collections.abc import Callable

from lxml.etree import _Element as Element

from hexapla.sources.bible.books import book_named, book_numbered
from hexapla.sources.bible.collector import Collector
from hexapla.sources.bible.markers import PARAGRAPH_ROLES, Role, role_of
from hexapla.sources.reading import UserFile
from hexapla.sources.xml import local_name, parse_xml

Dialect = Callable[[str, Element, Collector], Role]
"""Tells the collector of a book, chapter or verse that begins, and gives the element's role."""

_VERSE_CONTAINERS = ("verse", "VERS", "seg")
_DOTTED_ID = re.compile(r"(?:\w+:|b\.)?(\w+)\.(\d+)\.(\d+[a-z]?)(?:!(\w))?")
_OSIS_LINES = ("p", "l", "lg", "lb", "item", "row", "cell", "closer", "salute", "div")
_OSIS_ASIDES = ("header", "note", "figure", "speaker", "head", "index", "catchWord", "rdg")
_OLD_TESTAMENT_BOOKS = 39


def read_xml(dialect: Dialect, file: UserFile, bible: Collector) -> None:
    _walk(parse_xml(file), dialect, bible)


def _walk(element: Element, dialect: Dialect, bible: Collector) -> None:
    name, bible.line, verses = local_name(element), element.sourceline, len(bible.verses)
    role = dialect(name, element, bible)
    if role is Role.NOTE:
        return
    is_milestone = "sID" in element.attrib or "number" in element.attrib
    is_verse = name in _VERSE_CONTAINERS and len(bible.verses) > verses and not is_milestone
    if role in PARAGRAPH_ROLES:
        bible.start_paragraph(role)
    elif role is Role.CELL:
        bible.add(" ")
    bible.add(element.text or "")
    for child in element:
        _walk(child, dialect, bible)
        bible.add(child.tail or "")
    if role in PARAGRAPH_ROLES:
        bible.start_paragraph(Role.PARAGRAPH)
    elif role is Role.CELL:
        bible.add(" ")
    elif is_verse:
        bible.end_verse()


def usx(name: str, element: Element, bible: Collector) -> Role:
    # A verse runs to the next one, as in USFM: older USX marks no ends.
    if name == "book":
        bible.start_book(element.get("code", ""))
    elif name == "chapter" and "eid" not in element.attrib:
        bible.start_chapter(element.get("number", ""))
    elif name == "verse" and "eid" not in element.attrib:
        bible.start_verse(element.get("number", ""))
    elif name in ("note", "figure", "sidebar"):
        return Role.NOTE
    elif name in ("optbreak", "cell"):
        return Role.CELL
    elif name == "row":
        return Role.PARAGRAPH
    elif name == "para":
        return _paragraph_role(element.get("style", "p"))
    elif name == "char" and role_of(element.get("style", "")) is Role.NOTE:
        return Role.NOTE
    return Role.CHARACTER


def usfx(name: str, element: Element, bible: Collector) -> Role:
    starts = {"book": bible.start_book, "c": bible.start_chapter, "v": bible.start_verse}
    if name in starts:
        starts[name](element.get("id") or (element.text or "").strip())
        return Role.CHARACTER if name == "book" else Role.NOTE  # Any text repeats the number.
    if name in ("languageCode", "generated", "toc", "rem", "id", "ide", "h", "cl", "cp"):
        return Role.NOTE
    if name == "optionalLineBreak":
        return Role.CELL
    marker = element.get("sfm", name)
    return _paragraph_role(marker) if name == "p" else role_of(marker)


def _paragraph_role(marker: str) -> Role:
    role = role_of(marker)
    return role if role in (Role.TITLE, Role.HEADING, Role.NOTE) else Role.PARAGRAPH


def osis(name: str, element: Element, bible: Collector) -> Role:
    identifier, kind = element.get("osisID") or element.get("sID", ""), element.get("type")
    if name in _OSIS_ASIDES or (name == "div" and kind in ("introduction", "colophon")):
        return Role.NOTE
    if name == "verse" and "eID" in element.attrib:
        bible.end_verse()
    elif name == "verse":
        _start_verses(identifier, bible)
    elif name == "chapter" and identifier and "eID" not in element.attrib:
        book, _, chapter = identifier.rpartition(":")[2].partition(".")
        bible.start_book(book)
        bible.start_chapter(chapter)
    elif name == "div" and kind == "book":
        bible.start_file(bible.file)
    elif name == "title":
        return Role.TITLE if kind == "psalm" else Role.HEADING
    elif name == "q":
        bible.add(element.get("marker", "") if {"sID", "eID"} & set(element.attrib) else "")
    return Role.CELL if name in _OSIS_LINES else Role.CHARACTER


def ces(name: str, element: Element, bible: Collector) -> Role:
    if name == "seg":
        _start_verses(element.get("id", ""), bible)
    return Role.NOTE if name == "cesHeader" else Role.CHARACTER


def _start_verses(identifiers: str, bible: Collector) -> None:
    """Begins the verse or verses of an element, such as `Gen.1.1 Gen.1.2` or `b.GEN.1.1`."""
    found = _DOTTED_ID.findall(identifiers)
    if not found or _DOTTED_ID.sub("", identifiers).strip(" -,;"):
        raise bible.error(f"'{identifiers[:60]}' is not a verse id such as Gen.1.1.")
    book, chapter = found[0][:2]
    labels = [verse + part for *place, verse, part in found if place == [book, chapter]]
    bible.start_book(book)
    bible.start_chapter(chapter)
    bible.start_verse(",".join(labels))
    if len(found) > 1 and bible.verses:
        bible.note("several verse ids in one element", identifiers, dropped=False)
        bible.verses[-1].crosses_chapters = len(labels) < len(found)


def zefania(name: str, element: Element, bible: Collector) -> Role:
    if name == "BIBLEBOOK":
        number, title = element.get("bnumber", ""), element.get("bname", "")
        book, named = book_numbered(number), book_named(title)
        # Some New Testaments count their own books, from Matthew as 1.
        if not book or (named and named == book_numbered(str(int(number) + _OLD_TESTAMENT_BOOKS))):
            book = named
        if not book:
            # Files disagree on which book each number past 66 is.
            bible.end_verse()
            bible.note("book not known", f"{number} {title}")
            return Role.NOTE
        bible.start_book(book)
    elif name == "CHAPTER":
        bible.start_chapter(element.get("cnumber", ""))
    elif name == "VERS":
        last = element.get("enumber")
        label = element.get("vnumber", "") + (f"-{last}" if last else "")
        bible.start_verse(label + element.get("aix", ""))
    elif name in ("INFORMATION", "NOTE", "XREF", "DIV", "CAPTION", "PROLOG", "REMARK", "MEDIA"):
        return Role.NOTE
    return Role.CELL if name == "BR" else Role.CHARACTER


DIALECTS: dict[str, Dialect] = {
    "usx": usx,
    "usfx": usfx,
    "osis": osis,
    "zefania": zefania,
    "ces": ces,
}
