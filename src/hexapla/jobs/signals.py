"""However a run is stopped, its jobs get a SIGTERM, at which a training saves a checkpoint."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

_RUN = "HEXAPLA_RUN_PID"


def lead_jobs() -> None:
    """The jobs that this process starts will stop once it has gone."""
    os.environ[_RUN] = str(os.getpid())


def pass_on_sigterm(stop_scheduling: Callable[[], None]) -> None:
    """Snakemake alone would wait for the running jobs, perhaps for days."""

    def stop(*_: object) -> None:
        # The signal may have interrupted code that holds the scheduler's lock.
        threading.Thread(target=stop_scheduling).start()
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.terminate()

    signal.signal(signal.SIGTERM, stop)


def stop_when_asked() -> None:
    signal.signal(signal.SIGTERM, _exit)
    signal.signal(signal.SIGINT, lambda *_: signal.raise_signal(signal.SIGTERM))
    if run := os.environ.get(_RUN):
        threading.Thread(target=_stop_after, args=[int(run)], daemon=True).start()


def _exit(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit(128 + signal.SIGTERM)


def _stop_after(process: int) -> None:
    while psutil.pid_exists(process):
        time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)
