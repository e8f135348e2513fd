"""Tells from a job's log whether the job is running or has failed."""

from pathlib import Path

from filelock import FileLock, Timeout

DONE = "Done."
FAILED = "Error: "


def lock_of(log: Path) -> Path:
    """Held by the job while it runs. The system releases it however the job ends."""
    return log.with_suffix(".lock")


def is_running(log: Path) -> bool:
    if not lock_of(log).exists():
        return False
    try:
        with FileLock(lock_of(log), blocking=False):
            return False
    except Timeout:
        return True


def failure_in(log: Path) -> str | None:
    """Why the job failed when it last ran, if it did."""
    if not log.exists() or is_running(log):
        return None
    text = "\n" + log.read_text(encoding="utf-8", errors="replace").rstrip()
    if text.endswith(f"\n{DONE}"):
        return None
    _, found, cause = text.rpartition(f"\n{FAILED}")
    return (
        cause
        if found
        else "it was stopped before it finished: by a signal, or a limit on time or memory."
    )
