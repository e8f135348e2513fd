"""Makes one text for each verse or range out of what a reader found."""

from collections.abc import Sequence

import regex

from hexapla.sources.bible.books import is_scripture
from hexapla.sources.bible.collector import RawVerse
from hexapla.sources.bible.verses import Span, overlapping
from hexapla.sources.cleaning import Cleaner
from hexapla.sources.notes import Note

_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")


def assemble(
    found: Sequence[RawVerse], clean: Cleaner
) -> tuple[dict[Span, str], set[Span], list[Note]]:
    """The verses in order, those among them that are unsafe to pair, and notes.

    A verse without words is kept as an empty string, since its number shows the versification.
    """
    verses, unsafe, notes = {}, set(), []
    for cover, members in overlapping(verse.span for verse in found):
        members.sort()
        texts = [clean("".join(found[index].parts)) for index in members]
        worded = [text for text in texts if _LETTER_OR_DIGIT.search(text)]
        if not worded:
            notes.append(Note("empty verse", str(cover), " ".join(texts).strip()))
        elif len(members) > 1 and not _are_parts([found[index] for index in members]):
            worded = list(dict.fromkeys(worded))
            # Texts far apart are two verses, and nothing says which has the wrong number.
            apart = len(worded) > 1 and members[-1] - members[0] >= len(members)
            notes.append(Note("verse given twice", str(cover), " | ".join(worded), dropped=apart))
            if apart:
                unsafe.add(cover)
        if worded and any(found[index].crosses_chapters for index in members):
            notes.append(Note("range runs into the next chapter", str(cover), " ".join(worded)))
            unsafe.add(cover)
        if worded and not is_scripture(cover.book):
            notes.append(
                Note("verse in a book that is not scripture", str(cover), " ".join(worded))
            )
            unsafe.add(cover)
        verses[cover] = " ".join(worded)
    return verses, unsafe, notes


def _are_parts(verses: list[RawVerse]) -> bool:
    """Whether these are the parts of a split verse, such as 3a and 3b, or 2-3a and 3b-4."""
    labels = {verse.label for verse in verses}
    lettered = sum(any(map(str.isalpha, label)) for label in labels)
    return len(labels) == len(verses) and lettered >= len(verses) - 1
