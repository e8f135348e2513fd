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
from hexapla.jobs.logs import DONE, FAILED, lock_of
from hexapla.layout import Layout

logger = logging.getLogger("hexapla")


@contextmanager
def job(snakemake: Any) -> Iterator[tuple[Project, Layout]]:
    log = Path(snakemake.log[0])
    label = " ".join([snakemake.rule, *snakemake.wildcards])
    # A killed run can leave this same job running. Its successor waits for it here.
    with FileLock(lock_of(log)):
        to_file = logging.FileHandler(log, mode="w", encoding="utf-8")
        to_terminal = logging.StreamHandler()
        to_terminal.setFormatter(
            logging.Formatter("[%(job)s] %(message)s", defaults={"job": label})
        )
        logger.setLevel(logging.INFO)
        logger.handlers, logger.propagate = [to_file, to_terminal], False
        logging.captureWarnings(True)
        logging.getLogger("py.warnings").addHandler(to_file)
        try:
            project = Project.model_validate(snakemake.config)
            yield project, Layout.of(project)
        except (HexaplaError, OSError) as error:
            logger.error("%s%s", FAILED, error)
            sys.exit(1)
        except Exception as error:
            logger.exception("This is a fault in Hexapla.")
            logger.error("%s%r", FAILED, error)
            sys.exit(1)
        logger.info(DONE)
