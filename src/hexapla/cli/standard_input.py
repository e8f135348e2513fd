"""Standard input, read with the same decoding, limits and errors as a user's file."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from hexapla.sources.reading import UserFile


class _StandardInput(UserFile):
    def _open_as_stored(self) -> IO[Any]:
        return sys.stdin.buffer


def input_lines() -> Iterator[str]:
    return _StandardInput(Path("standard input"), "standard input").lines()
