"""Writes a report's tables as TSV, JSON, Markdown and LaTeX. Users' text stays text in each."""

import csv
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from hexapla.files import replacing, write_json, write_lines
from hexapla.report.blocks import Cell, Table
from hexapla.text import normalise

FORMAT = 1
_FORMULA_STARTS = ("=", "+", "-", "@")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|#~$&]")
_LATEX_SPECIAL = str.maketrans(
    {
        **{character: f"\\{character}" for character in "#$%&_{}"},
        # At the start of a row, these two would be read as options of the line break before it.
        **{character: f"{{{character}}}" for character in "[*"},
        **{chr(code): rf"\textbackslash{{}}x{code:02x}" for code in (*range(32), *range(127, 160))},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def export_table(table: Table, folder: Path) -> None:
    path = folder / f"{table.name}.tsv"
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        rows = [table.header, *([cell.value for cell in row] for row in table.cells)]
        writer = csv.writer(file, "excel-tab", lineterminator="\n")
        writer.writerows(map(_spreadsheet_value, row) for row in rows)
    write_lines(path.with_suffix(".md"), markdown_table(table))
    write_lines(path.with_suffix(".tex"), _latex(table))


def export_json(tables: Sequence[Table], best: dict[str, str], path: Path) -> None:
    contents = {
        table.name: {
            "title": table.title,
            "header": table.header,
            "rows": [[cell.value for cell in row] for row in table.cells],
        }
        for table in tables
    }
    write_json(path, {"format": FORMAT, "best": best, "tables": contents})


def _spreadsheet_value(value: str | float | None) -> str | float | None:
    if not isinstance(value, str):
        return value if value is None else round(value, 6)
    text = normalise(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def markdown_table(table: Table) -> list[str]:
    def escape(text: str) -> str:
        return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", normalise(text))

    rule = ["---:" if numeric else "---" for numeric in table.numeric]
    body = ([_styled(cell, escape, "**%s**") for cell in row] for row in table.cells)
    rows = [map(escape, table.header), rule, *body]
    return [f"**{escape(table.title)}**", "", *(f"| {' | '.join(row)} |" for row in rows)]


def _latex(table: Table) -> list[str]:
    def escape(text: str) -> str:
        return normalise(text).translate(_LATEX_SPECIAL)

    columns = "".join("r" if numeric else "l" for numeric in table.numeric)
    body = ([_styled(cell, escape, r"\textbf{%s}") for cell in row] for row in table.cells)
    return [
        f"% {escape(table.title)}. Needs the booktabs package.",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        " & ".join(map(escape, table.header)) + r" \\",
        r"\midrule",
        *(" & ".join(row) + r" \\" for row in body),
        r"\bottomrule",
        r"\end{tabular}",
    ]


def _styled(cell: Cell, escape: Callable[[str], str], bold: str) -> str:
    return (bold if cell.mark == "best" else "%s") % escape(cell.text)
