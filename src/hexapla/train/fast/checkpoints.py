"""A training's state on disk, so that a killed job carries on where it was."""

import io
import logging
import os
import pickle
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch

from hexapla.errors import HexaplaError, error_in
from hexapla.files import replacing
from hexapla.train.job import TrainingJob, job_key

FORMAT = 1
CHECKPOINT = "checkpoint.pt"

log = logging.getLogger(__name__)


def write_tensors(value: dict[str, Any], path: Path) -> None:
    """Leaves what was at `path` as it was, unless all of `value` has reached the disk."""
    # Writing to a file itself, torch would hide a full disk behind a message about zip offsets.
    buffer = io.BytesIO()
    torch.save(value, buffer)
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(buffer.getbuffer())
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise error_in(
            path,
            f"cannot be written: {error.strerror}. Once that is mended, the same command carries "
            "on from the last checkpoint.",
        ) from None


class Checkpoints:
    def __init__(self, folder: Path, job: TrainingJob) -> None:
        self._path = folder / CHECKPOINT
        self._job = job_key(job)
        self._interval = _interval()
        self._saved_at = time.monotonic()
        for abandoned in folder.glob(f".{CHECKPOINT}.*"):
            abandoned.unlink()

    @property
    def due(self) -> bool:
        return time.monotonic() - self._saved_at >= self._interval

    def save(self, state: dict[str, Any]) -> None:
        with writing(self._path):
            write_tensors({"format": FORMAT, "job": self._job, "state": state}, self._path)
        self._saved_at = time.monotonic()

    def load(self) -> dict[str, Any] | None:
        """The state that this same job last saved, if any."""
        if not self._path.exists():
            return None
        try:
            saved = torch.load(self._path, "cpu", weights_only=True)
        except (RuntimeError, EOFError, OSError, pickle.UnpicklingError):
            log.warning("%s is damaged: training starts afresh.", self._path)
            return None
        if (saved.get("format"), saved.get("job")) != (FORMAT, self._job):
            log.warning("%s is of other data or settings: training starts afresh.", self._path)
            return None
        return saved["state"]


@contextmanager
def deferring_sigterm() -> Iterator[threading.Event]:
    """Gives an event that SIGTERM sets, in place of ending the process."""
    received = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield received
        return
    previous = signal.signal(signal.SIGTERM, lambda *_: received.set())
    try:
        yield received
    finally:
        signal.signal(signal.SIGTERM, previous)


def _interval() -> float:
    seconds = os.environ.get("HEXAPLA_CHECKPOINT_SECONDS", "60")
    try:
        return float(seconds)
    except ValueError:
        raise HexaplaError(f"HEXAPLA_CHECKPOINT_SECONDS is '{seconds}', not a number.") from None
