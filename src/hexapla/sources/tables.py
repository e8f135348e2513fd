"""Reads the rows of CSV, TSV and Excel files."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from hexapla.errors import error_in
from hexapla.sources.reading import MAX_LINE_CHARACTERS, MAX_WHOLE_FILE_BYTES, UserFile

Row = tuple[int, list[str]]

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx")
_SEPARATORS = ("\t", ";", ",", "|")
_PLAIN_SEPARATORS = ("\t", " @ ", " ||| ")
_SAMPLE_LINES = 200
_CELL = r'(?:"(?:[^"\t]|"")*+"|[^"\t\n]*+)'
_QUOTED_RECORD = re.compile(rf"{_CELL}(?:\t{_CELL})*+")


def table_rows(file: UserFile) -> Iterator[Row]:
    """Each row that is not empty, with its line number. Cells have no spaces at their ends."""
    rows = _sheet_rows(file) if file.suffix == ".xlsx" else _text_rows(file)
    for number, row in rows:
        cells = [cell.strip(" \t\n") for cell in row]
        if any(cells):
            yield number, cells


def is_quoted(lines: Iterable[str]) -> bool:
    """Whether a spreadsheet quoted these tab-separated lines, or their quotes are just text.

    It did if every quotation mark is where a spreadsheet puts one, and some cell needed them
    or all cells have them.
    """
    needed, all_quoted, record = False, True, ""
    for line in lines:
        if not record and '"' not in line:
            all_quoted = all_quoted and not line.strip()
            continue
        record += line
        if record.count('"') % 2:
            record += "\n"
            if record.count("\n") > _SAMPLE_LINES:
                return False
            continue
        if not _QUOTED_RECORD.fullmatch(record):
            return False
        cells = [cell for cell in record.split("\t") if cell]
        needed = needed or any('"' in cell[1:-1] or "\n" in cell for cell in cells)
        all_quoted = all_quoted and all(cell[0] == '"' for cell in cells)
        record = ""
    return not record and (needed or all_quoted)


def separator_in(file: UserFile) -> str | None:
    """The mark between the cells of a file that may not be a table: a tab, ` @ ` or ` ||| `."""
    sample = [line.strip() for line in islice(file.lines(), _SAMPLE_LINES) if line.strip()]
    return next(
        (mark for mark in _PLAIN_SEPARATORS if 2 * sum(mark in x for x in sample) > len(sample)),
        None,
    )


def _text_rows(file: UserFile) -> Iterator[Row]:
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    sample = list(islice(file.lines(), _SAMPLE_LINES))
    # Excel names the separator in a line of its own.
    declared = re.fullmatch(r"sep=(.)", sample[0]) if sample else None
    separator = declared[1] if declared else _separator(file, sample)
    first = 2 if declared else 1
    lines = islice(file.lines(), first - 1, None)
    if separator in _PLAIN_SEPARATORS and not (separator == "\t" and is_quoted(file.lines())):
        yield from enumerate((line.split(separator) for line in lines), first)
        return
    reader = csv.reader(
        (f"{line}\n" for line in lines),
        delimiter=separator,
        strict=True,
        skipinitialspace=separator != "\t",
    )
    number = first
    try:
        for cells in reader:
            yield number, cells
            number = first + reader.line_num
    except csv.Error as error:
        cause = f"a quotation mark in this row is not closed or not doubled ({error})."
        raise error_in(str(file), cause, number) from None


def _separator(file: UserFile, sample: list[str]) -> str:
    """The separator that gives most rows the same number of cells."""
    is_csv = file.suffix == ".csv"
    if not is_csv and (plain := separator_in(file)):
        return plain

    def regularity(separator: str) -> float:
        rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if row)
        most = max((count for width, count in widths.items() if width > 1), default=0)
        return most / max(widths.total(), 1)

    best = max(_SEPARATORS, key=regularity)
    if regularity(best) > (0.3 if is_csv else 0.7):
        return best
    return "," if is_csv else "\t"


def _sheet_rows(file: UserFile) -> Iterator[Row]:
    import openpyxl

    content = io.BytesIO(file.content())
    try:
        with zipfile.ZipFile(content) as parts:
            if sum(part.file_size for part in parts.infolist()) > MAX_WHOLE_FILE_BYTES:
                raise ValueError(f"it unpacks to over {MAX_WHOLE_FILE_BYTES // 2**20} MB")
        with warnings.catch_warnings(action="ignore"):  # They concern styles.
            book = openpyxl.load_workbook(content, read_only=True, data_only=True)
            sheets = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs record a wrong size.
                rows = [
                    (number, ["" if cell is None else str(cell) for cell in row])
                    for number, row in enumerate(sheet.iter_rows(values_only=True), 1)
                    if any(cell is not None for cell in row)
                ]
                if rows and sheet.sheet_state == "visible":
                    sheets[sheet.title] = rows
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise error_in(str(file), f"cannot be read as an Excel workbook: {error}.") from None
    # A sheet of one column, beside a wider one, holds remarks.
    wide = {title: rows for title, rows in sheets.items() if any(any(c[1:]) for _, c in rows)}
    sheets = wide or sheets
    if len(sheets) > 1:
        cause = f"several sheets hold data ({', '.join(sheets)}). Hide or remove all but one."
        raise error_in(str(file), cause)
    for rows in sheets.values():
        width = max(len(cells) for _, cells in rows)
        yield from ((number, cells + [""] * (width - len(cells))) for number, cells in rows)
