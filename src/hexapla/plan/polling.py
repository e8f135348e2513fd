"""Keeps Snakemake's scheduler from polling ever faster."""

import threading
from typing import Any


def poll_with_one_timer(scheduler: Any) -> None:
    """Each pass of the scheduler sets a timer for a further pass, and so does each job's end.

    Left alone, that is one more pass a second for every job that has ended, over all ready jobs.
    """
    pending: threading.Timer | None = None

    def reschedule(delay: float) -> None:
        nonlocal pending
        if pending:
            pending.cancel()
        pending = threading.Timer(delay, scheduler._open_jobs.release)
        pending.daemon = True
        pending.start()

    scheduler._schedule_reevalutation = reschedule
