"""Reads XML without expanding entities or fetching anything that it names."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from hexapla.errors import error_in
from hexapla.sources.reading import UserFile

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_SAFE = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
}


def parse_xml(file: UserFile) -> etree._Element:
    """The root element. Comments and processing instructions are gone, so every node has a tag."""
    with _syntax_errors(file):
        root = etree.fromstring(file.content(), etree.XMLParser(**_SAFE))
    _refuse_entities(file, root)
    return root


def stream_xml(file: UserFile, name: str) -> Iterator[etree._Element]:
    """Each element of this name, in a file of any size. It is emptied when the next is read."""
    with _syntax_errors(file), file.open() as stream:
        for _, element in etree.iterparse(stream, tag=f"{{*}}{name}", **_SAFE):
            _refuse_entities(file, element)
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def root_tag(file: UserFile) -> str | None:
    """The name of the root element without its namespace, or None if the file is not XML."""
    parser = etree.XMLPullParser(["start"], recover=True, **_SAFE)
    parser.feed(file.head(2**16))
    for _, element in parser.read_events():
        return local_name(element)
    return None


def local_name(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2]


def text_of(element: etree._Element, without: frozenset[str] = frozenset()) -> str:
    """The text inside an element, leaving out the descendants with these names."""
    parts = [element.text or ""]
    for child in element:
        parts += ["" if local_name(child) in without else text_of(child, without), child.tail or ""]
    return "".join(parts)


@contextmanager
def _syntax_errors(file: UserFile) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", error.msg or "it is empty").strip(" \n.")
        raise error_in(str(file), f"this is not well-formed XML: {cause}.", error.lineno) from None


def _refuse_entities(file: UserFile, element: etree._Element) -> None:
    for entity in element.iter(etree.Entity):
        cause = f"the entity {entity.text} is not expanded. Write its text in its place."
        raise error_in(str(file), cause, entity.getparent().sourceline)
