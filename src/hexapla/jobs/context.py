"""What surrounds every job: its project, its lock, and a log that ends with how it went."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from hexapla.config.project import Project
from hexapla.errors import HexaplaError
from hexapla.jobs.gpus import claimed_gpu
from hexapla.jobs.logs import DONE, FAILED, STARTED, STOPPED, digest, lock_of
from hexapla.jobs.signals import stop_when_asked
from hexapla.jobs.spinning import spin_briefly_if_busy
from hexapla.layout import ENVIRONMENTS, Layout
from hexapla.train.job import Machine

logger = logging.getLogger("hexapla")


@contextmanager
def job(snakemake: Any) -> Iterator[tuple[Project, Layout]]:
    stop_when_asked()
    log = Path(snakemake.log[0])
    # A killed run's job may still be saving its checkpoint. Its successor waits for it here.
    with FileLock(lock_of(log)):
        _log_to(log, " ".join([snakemake.rule, *snakemake.wildcards]))
        logger.debug("%s%s", STARTED, digest(snakemake.params.get("settings", "")))
        try:
            project = Project.model_validate(snakemake.config)
            yield project, Layout.of(project)
        except SystemExit:
            logger.debug("%s%s", FAILED, STOPPED)
            raise
        except (HexaplaError, OSError) as error:
            logger.error("%s%s", FAILED, error)
            sys.exit(1)
        except Exception as error:
            logger.debug("This is a fault in Hexapla.", exc_info=True)
            logger.error("%s%r", FAILED, error)
            sys.exit(1)
        logger.debug(DONE)


@contextmanager
def machine(snakemake: Any, project: Project) -> Iterator[Machine]:
    """The threads and the device that the job was given."""
    spin_briefly_if_busy(snakemake.threads)
    if snakemake.resources.get("local_gpu"):
        with claimed_gpu(project.compute.jobs_per_gpu) as gpu:
            logger.info("Using GPU %s.", gpu)
            insists = snakemake.resources.get("gpu_profile") or project.compute.device == "gpu"
            yield Machine(ENVIRONMENTS, snakemake.threads, "cuda" if insists else "auto")
    else:
        on_gpu = snakemake.resources.get("gpu")
        yield Machine(ENVIRONMENTS, snakemake.threads, "cuda" if on_gpu else "cpu")


def _log_to(log: Path, label: str) -> None:
    to_file = logging.FileHandler(log, mode="w", encoding="utf-8")
    to_terminal = logging.StreamHandler()
    to_terminal.setLevel(logging.INFO)
    to_terminal.setFormatter(logging.Formatter("[%(job)s] %(message)s", defaults={"job": label}))
    logger.setLevel(logging.DEBUG)
    logger.handlers, logger.propagate = [to_file, to_terminal], False
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").addHandler(to_file)
    logging.raiseExceptions = False  # On a full disk, every line would print a traceback.
