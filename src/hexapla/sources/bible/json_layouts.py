"""Reads Bibles kept as JSON: a file for each chapter, for each book, or for the whole."""

import json
from pathlib import PurePosixPath
from typing import Any

import regex

from hexapla.sources.bible.books import book_named, book_numbered, is_number
from hexapla.sources.bible.collector import Collector
from hexapla.sources.reading import UserFile

# These files were made by deleting the breaks between lines of poetry. Scripts without case
# are left alone, since some put no space after punctuation.
_GLUED_LINES = regex.compile(r"(?<=[\p{Ll}\p{M}][,.;:!?)]{1,2})(?=\(?[\p{Ll}\p{Lu}])")
_CHAPTERS = regex.compile(rb'"chapters"\s*:\s*\[')
_NOT_TEXT = regex.compile(r"\\u0000|\p{Cs}")
_BOOK_KEYS = ("book", "book_name", "englishName", "name", "bookId", "book_id")


def is_json_bible(file: UserFile) -> bool:
    if file.suffix != ".json":
        return False
    is_chapter = is_number(file.plain_name.partition(".")[0])
    return is_chapter or bool(_CHAPTERS.search(file.head(2**16)))


def read_json_bible(file: UserFile, bible: Collector) -> None:
    try:
        content = json.loads(file.text())
        is_text = not _NOT_TEXT.search(json.dumps(content, ensure_ascii=False))
    except json.JSONDecodeError as error:
        bible.line = error.lineno
        raise bible.error(f"this is not well-formed JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise bible.error("this JSON is nested too deeply, or has too long a number.") from None
    if not is_text:
        raise bible.error("a \\u escape in it is a NUL or half a character, not text.")
    if isinstance(content, list) and all(isinstance(verse, str) for verse in content):
        _read_chapter_file(file, content, bible)
        return
    books = content.get("books", [content]) if isinstance(content, dict) else content
    for book in books if isinstance(books, list) else [books]:
        if not isinstance(book, dict) or not isinstance(book.get("chapters"), list):
            raise bible.error("this is neither a list of verses nor books that have 'chapters'.")
        _read_book(book, bible)


def _read_chapter_file(file: UserFile, verses: list[str], bible: Collector) -> None:
    """A list of verses, in a file `<book>/<chapter>.json`."""
    path = PurePosixPath(file.name) if file.archive else file.path.absolute()
    book, chapter = path.parent.name, file.plain_name.partition(".")[0]
    for number, text in enumerate(verses, 1):
        spaced = _GLUED_LINES.sub(" ", text)
        bible.add_verse(book_numbered(book) or book, chapter, str(number), spaced)


def _read_book(book: dict[str, Any], bible: Collector) -> None:
    names = [str(book[key]) for key in _BOOK_KEYS if key in book] or [""]
    known = filter(None, (book_named(name) or book_numbered(name) for name in names))
    bible.start_book(next(known, names[0]))
    for position, chapter in enumerate(book["chapters"], 1):
        number, verses = _numbered(chapter, position, "chapter", "verses")
        bible.start_chapter(number)
        if not isinstance(verses, list):
            raise bible.error(f"{bible.book} {number} has no list of 'verses'.")
        for place, verse in enumerate(verses, 1):
            label, text = _numbered(verse, place, "verse", "text")
            if not isinstance(text, str):
                raise bible.error(f"{bible.book} {number}:{label} has no 'text'.")
            bible.start_verse(label)
            bible.add(text)


def _numbered(item: Any, position: int, number_key: str, content_key: str) -> tuple[str, Any]:
    """The number and content of a chapter or verse, which is an object or the bare content."""
    if not isinstance(item, dict):
        return str(position), item
    return str(item.get(number_key, item.get("number", position))), item.get(content_key)
