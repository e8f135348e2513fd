"""Finds a table's heading row, and the columns that hold each language."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice

from hexapla.errors import HexaplaError, error_in, suggestion
from hexapla.sources.language_tags import (
    UNDETERMINED,
    closeness,
    is_undetermined,
    order_in_name,
    words_in,
)
from hexapla.sources.notebook import Notebook
from hexapla.sources.reading import UserFile
from hexapla.sources.tables import Row, table_rows

Recogniser = Callable[[list[str]], dict[str, int]]
"""Given a row, the positions of the cells that are headings it knows, by key."""

_ROWS_SEARCHED = 30
_NOT_TEXT = re.compile(r"[\W\d]*")
_FILLERS = {"text", "sentence", "sentences", "word", "words", "gloss", "translation", "definition"}


class Table:
    """A table whose columns are named by `wanted`, recognised by their headings, or in order.

    `keys` are the columns that it must have: usually languages.
    """

    def __init__(
        self,
        file: UserFile,
        keys: Sequence[str],
        wanted: Mapping[str, str | int],
        recognise: Recogniser,
    ) -> None:
        self._file, self._keys, self._wanted, self._recognise = file, keys, wanted, recognise
        self._rest = table_rows(file)
        self._top = list(islice(self._rest, _ROWS_SEARCHED))
        if not self._top:
            raise error_in(str(file), "the table is empty.")
        widths = Counter(_width(cells) for _, cells in self._top)
        self._width = max(widths, key=lambda width: (width >= len(keys), widths[width], width))
        self._heading = self._find_heading()
        if self._heading:
            self._width = max(self._width, len(self._heading[1]))
        self.positions = self._find_positions()

    @property
    def unread_headings(self) -> list[str]:
        _, heading = self._heading or (0, [])
        return [cell for index, cell in enumerate(heading) if index not in self.positions.values()]

    def rows(self, notebook: Notebook) -> Iterator[tuple[int, dict[str, str]]]:
        """The line number of each row of data, and its cells by key."""
        heading_line, heading = self._heading or (0, [])
        for number, cells in chain(self._top, self._rest):
            if number < heading_line:
                notebook.add("row above the headings", self._file.place(number), " ".join(cells))
            elif cells != heading:
                if _width(cells) > self._width:
                    cause = (
                        f"this row has {_width(cells)} cells, but the table has {self._width}"
                        " columns. Put quotation marks round a cell that holds the separator."
                    )
                    raise error_in(str(self._file), cause, number)
                cells += [""] * (self._width - len(cells))
                yield number, {key: cells[index] for key, index in self.positions.items()}

    def _find_heading(self) -> Row | None:
        if names := [name for name in self._wanted.values() if isinstance(name, str)]:
            return self._row_with(names)
        full = [row for row in self._top if sum(map(bool, row[1])) >= min(self._width, 2)]
        if not full:
            return None
        for row in full if len(self._keys) > 1 else full[:3]:
            is_complete = set(self._keys) <= set(self._recognise(row[1]))
            if is_complete and (row is full[0] or not self._is_like_data(row)):
                return row
        first = full[0]
        numbered = set(range(self._width)) - set(self._text_columns(full[1:]))
        if self._recognise(first[1]) or (full[1:] and numbered & set(self._text_columns([first]))):
            return first
        return None

    def _is_like_data(self, row: Row) -> bool:
        """Whether the line just above is a full row. `Kiswahili, English` may be a word pair."""
        above = next((cells for number, cells in self._top if number == row[0] - 1), [])
        return sum(map(bool, above)) >= self._width > 0 and not above[0].endswith(":")

    def _row_with(self, names: list[str]) -> Row:
        def missing(row: Row) -> list[str]:
            return [name for name in names if _plain(name) not in map(_plain, row[1])]

        row = min(self._top, key=lambda row: (len(missing(row)), _width(row[1]) < self._width))
        for name in missing(row):
            hint = suggestion(name, [cell[:40] for cell in row[1] if cell])
            raise error_in(str(self._file), f"no column is headed '{name}'. {hint}", row[0])
        return row

    def _find_positions(self) -> dict[str, int]:
        line, heading = self._heading or (0, [])
        positions = {key: self._position(column) for key, column in self._wanted.items()}
        for key, index in self._recognise(heading).items():
            if key not in positions and index not in positions.values():
                positions[key] = index
        unplaced = [key for key in self._keys if key not in positions]
        if not unplaced:
            return positions
        body = [row for row in self._top if row[0] > line and _width(row[1]) >= len(self._keys)]
        free = [index for index in self._text_columns(body) if index not in positions.values()]
        if len(free) != len(unplaced):
            names = (key.removeprefix(f"{UNDETERMINED}_") for key in unplaced)
            raise self._unclear(f"cannot tell which column holds {' and which '.join(names)}")
        named = order_in_name(self._file, unplaced)
        if len(named) == len(unplaced) and named != unplaced:
            raise self._unclear("the file's name and `languages` put the languages in other orders")
        return positions | dict(zip(unplaced, free, strict=True))

    def _position(self, column: str | int) -> int:
        if isinstance(column, int):
            if column > self._width:
                raise error_in(str(self._file), f"there is no column {column}, only {self._width}.")
            return column - 1
        line, heading = self._heading or (None, [])
        found = [index for index, cell in enumerate(heading) if _plain(cell) == _plain(column)]
        if len(found) > 1:
            cause = f"several columns are headed '{column}'. Give the number of one."
            raise error_in(str(self._file), cause, line)
        return found[0]

    def _text_columns(self, rows: list[Row]) -> list[int]:
        """The columns that are not just numbers, such as scores or ids, and not empty."""
        return [
            index
            for index in range(self._width)
            if any(not _NOT_TEXT.fullmatch("".join(cells[index : index + 1])) for _, cells in rows)
        ]

    def _unclear(self, cause: str) -> HexaplaError:
        number, cells = self._heading or self._top[0]
        setting = "columns" if len(self._keys) > 1 else "column"
        hint = ", or `languages`" if is_undetermined(self._keys[0]) else ""
        row = " | ".join(cell[:30] for cell in cells)
        cause = f"{cause}. Give `{setting}`, by heading or number{hint}. This row has: {row}"
        return error_in(str(self._file), cause, number)


def language_column(cells: Sequence[str], language: str) -> int | None:
    """The one heading that names the language best, as `sw`, `Swahili` or `Swahili text` do."""

    def score(cell: str) -> int:
        words = [word for word in words_in(cell) if word.lower() not in _FILLERS]
        return max(2 * closeness(language, cell), closeness(language, " ".join(words)))

    scores = [score(cell) if len(cell) < 60 else 0 for cell in cells]
    best = max(scores, default=0)
    return scores.index(best) if best and scores.count(best) == 1 else None


def named_column(cells: Sequence[str], names: Sequence[str]) -> int | None:
    """The heading that is the first of these names to be there once."""
    plain = [_plain(cell) for cell in cells]
    return next((plain.index(name) for name in names if plain.count(name) == 1), None)


def column_cells(
    file: UserFile,
    language: str,
    column: str | int | None,
    names: Sequence[str],
    notebook: Notebook,
) -> Iterator[tuple[int, str]]:
    """The cells of the given column, or else of that headed by the language or one of `names`."""
    key = "the text"

    def recognise(cells: list[str]) -> dict[str, int]:
        found = (language_column(cells, language), named_column(cells, names))
        return next(({key: index} for index in found if index is not None), {})

    table = Table(file, [key], {key: column} if column else {}, recognise)
    return ((number, cells[key]) for number, cells in table.rows(notebook))


def _plain(heading: str) -> str:
    return " ".join(heading.replace("_", " ").casefold().split())


def _width(cells: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
