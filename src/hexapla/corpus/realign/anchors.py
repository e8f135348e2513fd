"""Chooses, for each book, the Bible whose verse numbers the others follow."""

from collections import Counter
from collections.abc import Mapping

from hexapla.sources.bible.books import PROTESTANT_BOOKS
from hexapla.sources.bible.numbering import misnumbered_chapters
from hexapla.sources.bible.verses import Span, last_verses
from hexapla.sources.bible.versification import versification_named

_IRREGULAR_SHARE = 0.01


def choose_anchors(bibles: Mapping[str, Mapping[Span, str]]) -> dict[str, str]:
    """Among equals the first is chosen, so adding a Bible that is no better changes nothing."""
    standings = {name: _standings(bible) for name, bible in bibles.items()}
    return {
        book: max(
            (name for name in bibles if book in standings[name]), key=lambda n: standings[n][book]
        )
        for book in {book for books in standings.values() for book in books}
    }


def _standings(bible: Mapping[Span, str]) -> dict[str, tuple[int, bool, int, bool]]:
    """How fit a Bible is to be the anchor of each of its books, the weightiest ground first."""
    lasts, english = last_verses(bible), versification_named("english").last_verse
    written = {span[:2] for span, text in bible.items() if text}
    chapters = Counter(book for book, _ in written & english.keys())
    faults = Counter(book for book, _ in misnumbered_chapters(lasts))
    is_regular = sum(faults[book] for book in PROTESTANT_BOOKS) <= _IRREGULAR_SHARE * len(lasts)
    # Where the counts are equal and the texts differ, an English Bible is the better witness.
    is_english = 2 * sum(" the " in text for text in bible.values()) > len(bible)
    return {book: (chapters[book], is_regular, -faults[book], is_english) for book, _ in lasts}
