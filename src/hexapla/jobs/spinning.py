"""How long a job's idle threads spin before they sleep."""

import os

import psutil

_BRIEFLY = {"GOMP_SPINCOUNT": "2000", "KMP_BLOCKTIME": "1"}
_SAMPLE_SECONDS = 0.5


def spin_briefly_if_busy(threads: int) -> None:
    """Call it before torch loads.

    OpenMP's long spinning trains a fifth faster on free cores. On busy ones it keeps the working
    thread off its core, and trains ten times as slowly.
    """
    if threads == 1:
        return
    free_cores = sum(1 - load / 100 for load in psutil.cpu_percent(_SAMPLE_SECONDS, percpu=True))
    if free_cores < threads - 0.5:
        os.environ.update(_BRIEFLY | dict(os.environ))
