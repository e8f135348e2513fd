"""What was made of a project's data, as tables for `hexapla check` and the report."""

from dataclasses import dataclass

Row = list[str | int | float]


@dataclass(frozen=True)
class DataTable:
    title: str
    explanation: str
    header: list[str]
    rows: list[Row]
    detail: bool = False
    """A long listing: folded away in the report, and abridged in the terminal."""


@dataclass(frozen=True)
class DataSummary:
    tables: list[DataTable]
