"""What a stage tells the user about their data: every line dropped, changed or doubted."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hexapla.files import read_json, write_json


class Note(NamedTuple):
    reason: str
    """A short fixed phrase, such as "empty verse": reports count notes by it."""
    place: str
    """A verse reference, or a file and line."""
    text: str = ""
    dropped: bool = True


def write_notes(path: Path, notes: Iterable[Note]) -> None:
    write_json(path, [note._asdict() for note in notes])


def read_notes(path: Path) -> list[Note]:
    return [Note(**fields) for fields in read_json(path)]
