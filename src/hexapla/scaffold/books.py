"""What the books of a project's Bibles suggest: which to hold out, and which to draft."""

from collections import Counter
from collections.abc import Sequence

from hexapla.direction import Direction
from hexapla.scaffold.sources import Draft
from hexapla.sources.bible.verses import BOOKS

# A Bible that has no more than these is not unfinished.
_COMMON_CANON = BOOKS[: BOOKS.index("REV") + 1]
_SHARE_TO_HOLD_OUT = 0.02


def first_bibles(drafts: Sequence[Draft], direction: Direction) -> tuple[Draft, Draft] | None:
    """The first Bible that was given in each language, if both have one."""
    first = {draft.languages[0]: draft for draft in reversed(drafts) if draft.kind == "bible"}
    if direction.source in first and direction.target in first:
        return first[direction.source], first[direction.target]
    return None


def books_to_draft(source: Draft, target: Draft) -> list[str]:
    """Those that only the source has, shortest first."""
    books = (book for book in _COMMON_CANON if source.verses[book] and not target.verses[book])
    return sorted(books, key=source.verses.__getitem__)


def books_to_hold_out(source: Draft, target: Draft) -> list[str]:
    """Two books that are long enough to score and cost little training text, or none."""
    shared: Counter[str] = source.verses & target.verses
    wanted = _SHARE_TO_HOLD_OUT * shared.total()
    books = sorted(shared, key=lambda book: abs(shared[book] - wanted))
    return books[:2] if len(books) > 2 else []
