"""A job's log, which tells with what settings the job last ran, and how that went."""

import hashlib
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import FileLock, Timeout

STARTED = "Started with settings "
DONE = "Done."
FAILED = "Error: "
QUEUED = "Waiting to run again."
STOPPED = "it was stopped before it finished: by a signal, or a limit on time or memory."


class Attempt(NamedTuple):
    state: Literal["done", "running", "failed", "waiting"]
    settings: str
    cause: str | None = None


def digest(settings: str) -> str:
    return hashlib.sha256(settings.encode()).hexdigest()[:12]


def lock_of(log: Path) -> Path:
    """Held by the job while it runs. The system releases it however the job ends."""
    return log.with_suffix(".lock")


def last_attempt(log: Path) -> Attempt | None:
    try:
        text = log.read_text(encoding="utf-8", errors="replace").rstrip()
    except FileNotFoundError:
        return None
    settings = text.partition("\n")[0].removeprefix(STARTED)
    if text.endswith(f"\n{DONE}"):
        return Attempt("done", settings)
    if _is_running(log):
        return Attempt("running", settings)
    if text.endswith(f"\n{QUEUED}"):
        return Attempt("waiting", settings)
    _, found, cause = text.rpartition(f"\n{FAILED}")
    return Attempt("failed", settings, cause if found else STOPPED)


def mark_queued(log: Path) -> None:
    """An old failure must not pass for the outcome of a job that has yet to start."""
    if (attempt := last_attempt(log)) and attempt.state == "failed":
        with log.open("a", encoding="utf-8") as file:
            file.write(f"\n{QUEUED}\n")


def _is_running(log: Path) -> bool:
    if not lock_of(log).exists():
        return False
    try:
        with FileLock(lock_of(log), blocking=False):
            return False
    except Timeout:
        return True
