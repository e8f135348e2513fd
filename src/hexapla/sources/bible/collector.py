"""Gathers verses from any format's reader, which says where each begins and what its text is."""

import re
from dataclasses import dataclass, field

from hexapla.errors import HexaplaError, error_in
from hexapla.sources.bible.books import book_named, is_number, is_scripture
from hexapla.sources.bible.markers import Role
from hexapla.sources.bible.verses import MAX_NUMBER, TITLE, Chapter, Span
from hexapla.sources.notes import Note
from hexapla.sources.reading import UserFile
from hexapla.text import normalise

_ACROSTIC_PSALM = ("PSA", 119)
# In the eBible corpus, and in tables made from it: this verse is part of the one above.
_RANGE = "<range>"
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u061c]")
_VERSE_NUMBERS = re.compile(r"\d{1,9}[^\W\d]?(?:[-–,]\d{1,9}[^\W\d]?)*")


@dataclass(slots=True)
class RawVerse:
    """A verse as a file gives it, in the Bible's own numbering."""

    span: Span
    label: str
    """Its number as written, which tells `3a` from `3b`."""
    parts: list[str] = field(default_factory=list)
    crosses_chapters: bool = False
    """Whether it also holds text of the next chapter, which no span can say."""


class Collector:
    """A reader sets `file` and `line`, for messages, and calls the methods in the text's order."""

    file: UserFile

    def __init__(self) -> None:
        self.verses: list[RawVerse] = []
        self.notes: list[Note] = []
        self.line: int | None = None
        self.book: str | None = None
        self.chapter: int | None = None
        self._open: RawVerse | None = None
        self._before_first_verse = True
        self._paragraph = Role.PARAGRAPH
        self._file_of: dict[Chapter, UserFile] = {}

    def error(self, cause: str) -> HexaplaError:
        return error_in(str(self.file), cause, self.line)

    def note(self, reason: str, text: str = "", dropped: bool = True) -> None:
        place = str(self._open.span) if self._open else self.file.place(self.line)
        self.notes.append(Note(reason, place, normalise(text), dropped))

    def start_file(self, file: UserFile) -> None:
        self.file, self.line = file, None
        self.book = self.chapter = self._open = None

    def start_book(self, name: str) -> None:
        self.book, self.chapter, self._open = book_named(name), None, None
        if not self.book:
            raise self.error(
                f"'{name[:40]}' is not a book of the Bible. Use a code such as GEN or 1CO, "
                "or the English name."
            )

    def start_chapter(self, number: str) -> None:
        if not is_number(number) or int(number) > MAX_NUMBER:
            raise self.error(f"'{number[:40]}' is not a chapter number up to {MAX_NUMBER}.")
        self.chapter, self._open, self._before_first_verse = int(number), None, True
        self._paragraph = Role.PARAGRAPH

    def start_verse(self, label: str) -> None:
        """Begins a verse numbered like `3`, `3a`, `3-5` or `3,4`."""
        if self.chapter is None and not self._in_scripture:
            return
        if is_number(label):
            first = last = int(label)
        else:
            label = _DIRECTION_MARKS.sub("", label)
            if not _VERSE_NUMBERS.fullmatch(label):
                raise self.error(f"'{label[:40]}' is not a verse number such as 3, 3a or 3-5.")
            numbers = [int(number) for number in re.findall(r"\d+", label)]
            if numbers != sorted(numbers):
                raise self.error(f"the range of verses '{label}' runs backwards.")
            first, last = numbers[0], numbers[-1]
        if last > MAX_NUMBER:
            raise self.error(f"'{label}' is not a verse number up to {MAX_NUMBER}.")
        if not self.book or self.chapter is None:
            raise self.error(f"verse {label} is in no {'chapter' if self.book else 'book'}.")
        earlier = self._file_of.setdefault((self.book, self.chapter), self.file)
        if earlier is not self.file:
            raise self.error(
                f"{self.book} {self.chapter} is in {earlier} too. Give a path with one copy of "
                "each book, or choose among formats with `format`."
            )
        self._open = RawVerse(Span(self.book, self.chapter, first, last), label)
        self._before_first_verse = self._before_first_verse and last == TITLE
        self._paragraph = Role.PARAGRAPH
        self.verses.append(self._open)

    def end_verse(self) -> None:
        self._open = None

    def start_paragraph(self, role: Role) -> None:
        if role is not Role.TITLE and self._in_title:
            self._open = None
        self.add(" ")
        # The titles of this Psalm are Hebrew letters, which head its stanzas.
        is_letter = role is Role.TITLE and (self.book, self.chapter) == _ACROSTIC_PSALM
        self._paragraph = Role.HEADING if is_letter else role

    def add(self, text: str) -> None:
        """Adds text to the open verse. A title that opens a chapter is verse 0."""
        if self._paragraph is Role.HEADING:
            return
        if not self._open and text.strip() and self.chapter is not None and self._in_scripture:
            if self._paragraph is Role.TITLE and self._before_first_verse:
                self.start_verse(str(TITLE))
            else:
                self.note("text outside any verse", text)
        if self._open:
            self._open.parts.append(text)

    @property
    def _in_title(self) -> bool:
        return bool(
            self._open and self._open.span.last == TITLE and any(map(str.strip, self._open.parts))
        )

    @property
    def _in_scripture(self) -> bool:
        return self.book is None or is_scripture(self.book)

    def add_verse(self, book: str, chapter: str, verse: str, text: str) -> None:
        """All of a verse at once, for formats that have no markup."""
        self.start_book(book)
        self.start_chapter(chapter)
        self.start_verse(verse)
        if text.strip() == _RANGE and len(self.verses) > 1:
            self._join_above()
        self.add(text.replace(_RANGE, ""))
        self.end_verse()

    def _join_above(self) -> None:
        above, span = self.verses[-2], self.verses[-1].span
        if above.span[:2] == span[:2]:
            above.span = above.span._replace(last=max(span.last, above.span.last))
            self.verses.pop()
        else:
            above.crosses_chapters = True
