"""Data tables as text: abridged for a terminal, or whole for a file."""

from collections.abc import Iterable, Iterator

import regex
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from hexapla.corpus.tables import DataTable, Row

ROWS_OF_A_LISTING = 5
LONGEST_CELL = 70
# These could move the cursor, or reverse the rest of a line.
_CONTROLS = regex.compile(r"[\p{Cc}\u202a-\u202e\u2066-\u2069]")


def print_table(table: DataTable, console: Console) -> None:
    rows = table.rows[:ROWS_OF_A_LISTING] if table.detail else table.rows
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for index, name in enumerate(table.header):
        column = [row[index] for row in rows]
        if all(isinstance(cell, str) for cell in column):
            grid.add_column(Text(name), overflow="fold")
        else:
            # A number is never folded. Its heading is, between words.
            width = max(map(len, [*_cells(column), *name.split()]))
            grid.add_column(Text(name), justify="right", width=width)
    for row in rows:
        cells = _cells(row)
        grid.add_row(*map(Text, map(_shortened, cells) if table.detail else cells))
    console.print(Text(table.title, style="bold"))
    console.print(Text(table.explanation, style="dim"))
    console.print(grid)
    if hidden := len(table.rows) - len(rows):
        console.print(Text(f"… and {hidden:,} more, which --output FILE lists.", style="dim"))
    console.print()


def whole_tables(tables: Iterable[DataTable]) -> Iterator[str]:
    """Lines of plain text, with a row a line so that they can be searched."""
    for table in tables:
        yield from (f"# {table.title}", f"# {table.explanation}", " | ".join(table.header))
        yield from (" | ".join(_cells(row)) for row in table.rows)
        yield ""


def _cells(row: Row) -> list[str]:
    return [
        _CONTROLS.sub(lambda match: f"<U+{ord(match[0]):04X}>", cell)
        if isinstance(cell, str)
        else f"{cell:,}"
        for cell in row
    ]


def _shortened(cell: str) -> str:
    return cell if len(cell) <= LONGEST_CELL else f"{cell[: LONGEST_CELL - 1]}…"
