"""Reads the news stories of Gigaword's SGML, which is not well-formed XML."""

import html
import re
from collections.abc import Iterator

from hexapla.errors import error_in
from hexapla.sources.notebook import Notebook
from hexapla.sources.reading import UserFile

_TAG = re.compile(r"<(/?(?:DOC|TEXT|P))\b([^<>]*)>", re.IGNORECASE)
_TYPE = re.compile(r'\btype="?(\w+)')


def is_gigaword(file: UserFile) -> bool:
    return bool(re.match(rb"(\xef\xbb\xbf)?\s*(<[^<>]*>\s*){0,3}<DOC\b", file.head()))


def gigaword_paragraphs(file: UserFile, notebook: Notebook) -> Iterator[tuple[int, str]]:
    """Each paragraph with its first line's number. Other types of document are lists and tables."""
    is_story, in_text, first, parts = True, False, 0, list[str]()
    for number, line in enumerate(file.lines(), 1):
        pieces = [*_TAG.split(line), "", ""]
        for text, tag, attributes in zip(*[iter(pieces)] * 3, strict=True):
            if in_text and is_story and text.strip():
                first = first if parts else number
                parts.append(text)
            if not tag:
                continue
            if parts:
                yield first, html.unescape(" ".join(parts))
                parts = []
            name = tag.upper()
            in_text = name == "TEXT" or (in_text and name in ("P", "/P"))
            if name == "DOC":
                kind = _TYPE.search(attributes)
                is_story = not kind or kind[1] == "story"
                if not is_story:
                    notebook.add("document that is not a story", file.place(number), line)
    if in_text:
        raise error_in(str(file), "the file ends in the middle of a document.", number)
