"""Which conditions have finished, and what became of the others."""

import re
from collections import deque
from collections.abc import Container, Mapping
from pathlib import Path
from typing import NamedTuple

from hexapla.config.project import Project
from hexapla.errors import HexaplaError
from hexapla.evaluate.scores import Scores, current_scores
from hexapla.layout import Condition, Layout, grid
from hexapla.report.sections.provenance import without_logins

_LOG_LINES, _LOG_CHARACTERS = 60, 8000
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Failure(NamedTuple):
    condition: Condition
    path: Path
    text: str


class Progress(NamedTuple):
    finished: dict[Condition, Scores]
    failed: list[Failure]
    missing: dict[Condition, str]
    """With the reason."""


def progress(
    project: Project,
    layout: Layout,
    logs: Mapping[Condition, Path],
    outdated: Container[Condition] = (),
) -> Progress:
    found = Progress({}, [], {})
    for condition in grid(project):
        path = layout.scores(condition)
        try:
            scores = current_scores(project, layout, condition)
        except HexaplaError as error:
            found.failed.append(Failure(condition, path, str(error)))
            continue
        if scores and condition not in outdated:
            found.finished[condition] = scores
        elif condition in logs:
            found.failed.append(Failure(condition, logs[condition], _end_of(logs[condition])))
        else:
            found.missing[condition] = "out of date" if path.exists() else "not finished"
    return found


def _end_of(log: Path) -> str:
    try:
        with log.open(encoding="utf-8", errors="replace") as file:
            text = "".join(deque(file, _LOG_LINES))
    except OSError as error:
        return f"The log cannot be read: {error.strerror}."
    return without_logins(_TERMINAL_CODES.sub("", text))[-_LOG_CHARACTERS:] or "The log is empty."
