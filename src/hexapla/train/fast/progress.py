"""Where a training stands, and the lines that tell the user."""

import logging
import time
from dataclasses import dataclass, field

from hexapla.train.job import INTERVAL_SECONDS

log = logging.getLogger(__name__)


@dataclass
class Progress:
    """With the learner's state, all that a checkpoint holds."""

    total: int | None
    """The updates to make, unless patience runs out first."""
    update: int = 0
    epoch: int = 0
    batch: int = 0
    """The next batch of this epoch."""
    seconds: float = 0
    best_score: float | None = None
    checks_without_gain: int = 0
    plateaus: int = 0
    totals_at_check: tuple[float, float] = (0, 0)
    curve: list[dict[str, float]] = field(default_factory=list)


class Display:
    """Logs the loss and the speed since its last line, and the time left."""

    def __init__(self, progress: Progress, totals: list[float]) -> None:
        self._progress = progress
        self._start = (time.monotonic(), progress.update)
        self._time, self._totals = time.monotonic(), totals

    @property
    def due(self) -> bool:
        return time.monotonic() - self._time >= INTERVAL_SECONDS

    def show(self, totals: list[float]) -> None:
        progress, now = self._progress, time.monotonic()
        loss, tokens = (new - old for new, old in zip(totals, self._totals, strict=True))
        place, left = f"update {progress.update:,}", ""
        if progress.total:
            pace = (now - self._start[0]) / (progress.update - self._start[1])
            place = f"{progress.update / progress.total:.0%}, {place} of {progress.total:,}"
            left = f", {duration(pace * (progress.total - progress.update))} left"
        speed = f"{tokens / (now - self._time):,.0f} tokens/s"
        log.info(
            "%s, epoch %d: loss %.3f, %s%s", place, progress.epoch + 1, loss / tokens, speed, left
        )
        self._time, self._totals = now, totals


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.1f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
