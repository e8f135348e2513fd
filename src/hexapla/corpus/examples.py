"""A line of a parallel corpus, and the files that hold a set of them."""

from collections.abc import Sequence
from typing import NamedTuple

from hexapla.direction import Direction
from hexapla.files import read_lines, read_rows, write_lines, write_rows
from hexapla.layout import Layout
from hexapla.sources.notes import Note


class Example(NamedTuple):
    reference: str
    """A verse, or a line number."""
    sources: str
    """The names of the sources, joined by `+`."""
    first: str
    second: str

    @property
    def place(self) -> str:
        line = "line " * self.reference.isdecimal()
        return f"{self.sources}, {line}{self.reference}"

    def note(self, reason: str, dropped: bool = True) -> Note:
        return Note(reason, self.place, f"{self.first} | {self.second}", dropped)


def write_set(layout: Layout, pair: Direction, name: str, examples: Sequence[Example]) -> None:
    write_rows(layout.references(pair, name), (example[:2] for example in examples))
    write_lines(layout.sentences(pair, name, pair.source), (e.first for e in examples))
    write_lines(layout.sentences(pair, name, pair.target), (e.second for e in examples))


def read_set(layout: Layout, direction: Direction, name: str) -> list[Example]:
    """A set of a built corpus, with the direction's source language first."""
    rows = read_rows(layout.references(direction, name))
    first, second = (read_lines(layout.sentences(direction, name, side)) for side in direction)
    return [
        Example(reference, sources, *texts)
        for (reference, sources), *texts in zip(rows, first, second, strict=True)
    ]
