"""The form in which `hexapla check` and the report are told about the data."""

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


def percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 1) if whole else 0.0
