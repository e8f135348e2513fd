"""Reads files that are aligned line by line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexapla.errors import HexaplaError
from hexapla.sources.notebook import Notebook
from hexapla.sources.reading import UserFile

_CSV_QUOTED = re.compile(r'"[^"]*+(?:""[^"]*+)++"')
_LONE_OUTER_QUOTE = re.compile(r'^"(?=(?:"")*+(?!"))|(?<!")((?:"")*+)"$')


class _Survey(NamedTuple):
    lines: int
    last_with_text: int
    is_csv_quoted: bool


def aligned_lines(
    files: Sequence[UserFile], verbatim: bool, notebook: Notebook
) -> Iterator[tuple[str, list[str]]]:
    """Each line's number and its text in every file.

    `verbatim` keeps the quoting that a spreadsheet left behind, so that scores on a published test
    set stay comparable with others'.
    """
    surveys = [_survey(file) for file in files]
    # Blank lines at the end may be padding, or lines that nobody translated.
    if not set.intersection(*({survey.last_with_text, survey.lines} for survey in surveys)):
        sizes = (
            f"{file} has {survey.lines:,}" for file, survey in zip(files, surveys, strict=True)
        )
        raise HexaplaError(
            f"Aligned files need the same number of lines, but {' and '.join(sizes)}."
        )
    for number, lines in enumerate(zip(*(file.lines() for file in files), strict=False), 1):
        texts = list(lines)
        for index, line in enumerate(lines):
            if '""' in line and (
                surveys[index].is_csv_quoted or _CSV_QUOTED.fullmatch(line.strip())
            ):
                reason = "CSV quoting kept" if verbatim else "CSV quoting removed"
                notebook.add(reason, files[index].place(number), line, dropped=False)
                texts[index] = line if verbatim else _unquote(line)
        yield str(number), texts


def _survey(file: UserFile) -> _Survey:
    total = last = with_quotes = quoted = 0
    for total, line in enumerate(file.lines(), 1):
        last = total if line.strip() else last
        if '"' in line:
            with_quotes += 1
            quoted += bool(_CSV_QUOTED.fullmatch(line.strip()))
    return _Survey(total, last, is_csv_quoted=2 * quoted > with_quotes)


def _unquote(line: str) -> str:
    """Also mends a line that has since lost one of its outer quotes."""
    return _LONE_OUTER_QUOTE.sub(r"\1", line.strip()).replace('""', '"')
