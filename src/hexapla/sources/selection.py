"""Picks the files of a folder or zip that hold a source's data."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from hexapla.errors import error_in, suggestion
from hexapla.sources.reading import UserFile, files_under

_CHOICES_SHOWN = 20


def data_files(path: Path, patterns: Sequence[str] = ()) -> list[UserFile]:
    """The files that match the patterns or, with none given, all but READMEs and licences."""
    files = files_under(path)
    if patterns:
        chosen = {file for pattern in patterns for file in matching(path, files, pattern)}
        return [file for file in files if file in chosen]
    if data := [file for file in files if file.path == path and not file.archive]:
        return data
    if data := [file for file in files if not file.is_paperwork]:
        return data
    raise error_in(path, f"it holds no data, only {names_of(files)}.")


def matching(path: Path, files: Sequence[UserFile], pattern: str) -> list[UserFile]:
    """The files with this name or, failing that, those that it matches as a pattern."""
    found = [file for file in files if file.name == pattern] or [
        file
        for file in files
        if any(fnmatchcase(file.name, form) for form in (pattern, f"*/{pattern}", f"{pattern}/*"))
    ]
    if not found:
        hint = suggestion(pattern, [file.name for file in files][: _CHOICES_SHOWN * 10])
        raise error_in(path, f"no file in it matches '{pattern}'. {hint}")
    return found


def names_of(files: Sequence[UserFile]) -> str:
    names = ", ".join(file.name for file in files[:_CHOICES_SHOWN])
    return names if len(files) <= _CHOICES_SHOWN else f"{names} and others"
