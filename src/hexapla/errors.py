"""The one exception that users see: a message with no traceback."""

import difflib
from collections.abc import Iterable
from os import PathLike


class HexaplaError(Exception):
    """Something that the user can mend. The message names the file, the place and the cause."""


def error_in(file: str | PathLike[str], cause: str, line: int | None = None) -> HexaplaError:
    """An error worded as `file, line 3: cause`."""
    place = f"{file}" if line is None else f"{file}, line {line}"
    return HexaplaError(f"{place}: {cause}")


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or all of them where none is near."""
    names = sorted(choices)
    if nearest := difflib.get_close_matches(wrong, names, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(names)}." if names else "There is none to choose from."
