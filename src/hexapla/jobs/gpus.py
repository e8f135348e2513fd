"""Gives each job on a workstation its own GPU, or a share of one."""

import importlib.metadata
import itertools
import os
import runpy
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from hexapla.errors import HexaplaError
from hexapla.layout import GPU_LOCKS

VISIBLE = "CUDA_VISIBLE_DEVICES"


def visible_gpus() -> list[str]:
    if VISIBLE in os.environ:
        named = map(str.strip, os.environ[VISIBLE].split(","))
        return list(itertools.takewhile(lambda name: name not in ("", "-1"), named))
    if not shutil.which("nvidia-smi"):
        return []
    command = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    listing = subprocess.run(command, capture_output=True, text=True)
    return [] if listing.returncode else listing.stdout.split()


def has_usable_gpu() -> bool:
    """Looks at torch's build without importing it, which takes seconds."""
    version = importlib.metadata.distribution("torch").locate_file("torch/version.py")
    return bool(runpy.run_path(str(version))["cuda"] and visible_gpus())


@contextmanager
def claimed_gpu(jobs_per_gpu: int) -> Iterator[str]:
    """Hides all other GPUs from this process. No GPU takes a second job before each has a first."""
    gpus = visible_gpus()
    if not gpus:
        where = f"{VISIBLE} names" if VISIBLE in os.environ else "nvidia-smi finds"
        raise HexaplaError(f"This job asks for a GPU, but {where} none. Run it on the CPU instead.")
    while True:
        for share, gpu in itertools.product(range(jobs_per_gpu), gpus):
            lock = FileLock(GPU_LOCKS / f"{gpu}.{share}.lock")
            try:
                lock.acquire(blocking=False)
            except Timeout:
                continue
            try:
                os.environ[VISIBLE] = gpu
                yield gpu
            finally:
                lock.release()
            return
        time.sleep(1)  # A job of a killed run is still saving its checkpoint.
