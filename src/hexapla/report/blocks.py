"""What a report is made of: sections of tables and figures, with no format of their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from hexapla.direction import Direction

Mark = Literal["", "best", "better", "worse", "bar"]
_HALF_PAGE_CHARACTERS = 62


class Cell(NamedTuple):
    value: str | float | None
    """What sorts, and what goes into TSV and JSON."""
    text: str
    """What a reader sees."""
    mark: Mark = ""
    """`bar` draws a value of 0 to 100 behind its text."""


Value = Cell | str | float | None


def as_cell(value: Value) -> Cell:
    if isinstance(value, Cell):
        return value
    if value is None or isinstance(value, str):
        return Cell(value, value or "")
    return Cell(value, f"{value:,}" if isinstance(value, int) else f"{value:,.1f}")


def marked(value: Value, mark: Mark) -> Cell:
    return as_cell(value)._replace(mark=mark)


def plus_minus(margin: float) -> Cell:
    return Cell(margin, f"±{margin:.1f}")


def percent(share: float | None) -> Value:
    return None if share is None else Cell(100 * share, f"{share:.1%}")


@dataclass(frozen=True)
class Block:
    name: str
    """Names its exported files, and is unique in a report."""
    title: str
    explanation: str


@dataclass(frozen=True)
class Table(Block):
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]
    folded: bool = False

    @cached_property
    def cells(self) -> list[list[Cell]]:
        return [[as_cell(value) for value in row] for row in self.rows]

    @cached_property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds numbers."""
        columns = zip(*self.cells, strict=True)
        return [
            not any(isinstance(cell.value, str) and cell.value for cell in cells)
            for cells in columns
        ]

    @property
    def wide(self) -> bool:
        """Whether it needs more than half of a page's width."""
        widths = (
            max(*(len(cell.text) for cell in cells), *map(len, name.split())) + 2
            for name, *cells in zip(self.header, *self.cells, strict=True)
        )
        return sum(widths) > _HALF_PAGE_CHARACTERS


class Series(NamedTuple):
    label: str
    x: Sequence[float]
    y: Sequence[float]
    margins: Sequence[float] | None = None


@dataclass(frozen=True)
class Plot(Block):
    x_label: str
    y_label: str
    series: Sequence[Series]
    style: Literal["joined", "curves", "points"] = "joined"
    x_ticks: Sequence[float] = ()
    x_tick_labels: Sequence[str] | None = None


@dataclass(frozen=True)
class Ranking(Block):
    """Scores with their intervals, one above another."""

    x_label: str
    rows: Sequence[tuple[str, float, float]]
    best: str


@dataclass(frozen=True)
class Listing(Block):
    """Text shown as it is, such as a log."""

    text: str


class Part(NamedTuple):
    direction: Direction | None
    """None for a part about the whole project."""
    blocks: Sequence[Block]


class Section(NamedTuple):
    name: str
    title: str
    introduction: str
    parts: Sequence[Part]
