"""Collects notes in bounded memory, however many lines a file drops."""

import re
from collections import Counter

from hexapla.sources.notes import Note

LISTED_PER_REASON = 1000
_SHOWN_CHARACTERS = 300
_REST = re.compile(r"and (\d+) more")


class Notebook:
    """Lists the first notes of each reason, and counts the rest in one last note."""

    def __init__(self) -> None:
        self._listed: list[Note] = []
        self._counts: Counter[tuple[str, bool]] = Counter()

    def add(self, reason: str, place: str, text: str = "", dropped: bool = True) -> None:
        self._counts[reason, dropped] += 1
        if self._counts[reason, dropped] <= LISTED_PER_REASON:
            shown = text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"
            self._listed.append(Note(reason, place, shown, dropped))

    def notes(self) -> list[Note]:
        return self._listed + [
            Note(reason, f"and {count - LISTED_PER_REASON} more", dropped=dropped)
            for (reason, dropped), count in self._counts.items()
            if count > LISTED_PER_REASON
        ]

    def summary(self) -> str:
        """How much was dropped, by reason."""
        counts = self._counts.most_common()
        return ", ".join(f"{reason} ({count:,})" for (reason, dropped), count in counts if dropped)


def note_count(note: Note) -> int:
    """How many lines a note stands for."""
    rest = _REST.fullmatch(note.place)
    return int(rest[1]) if rest else 1
