"""Finished models and checkpoints, kept by a hash of all that made them.

The store lies outside the workflow's outputs, which Snakemake deletes before it runs a job.
"""

import logging
import shutil
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock

from hexapla.files import read_rows
from hexapla.model.manifest import SEGMENTER, Manifest, write_manifest
from hexapla.train.job import Engine, Machine, TrainingJob, job_key

logger = logging.getLogger(__name__)


def trained_model(job: TrainingJob, machine: Machine, store: Path, force: bool = False) -> Path:
    """The job's model folder. It is trained only if the store lacks it, or when forced."""
    entry = store / job_key(job)
    model, checkpoints = entry / "model", entry / "checkpoints"
    replacement = entry / "replacement"
    entry.mkdir(parents=True, exist_ok=True)
    with FileLock(entry / "lock"):
        if not replacement.exists():
            if model.exists() and not force:
                logger.info("This model was trained before: reusing it.")
                return model
            _train(job, machine, checkpoints, entry / "unfinished").rename(replacement)
        # While the replacement exists, a killed job's successor carries on from here.
        shutil.rmtree(checkpoints, ignore_errors=True)
        shutil.rmtree(model, ignore_errors=True)
        replacement.rename(model)
    return model


def _train(job: TrainingJob, machine: Machine, checkpoints: Path, folder: Path) -> Path:
    from hexapla.model.convert import convert_to_ctranslate2

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    checkpoints.mkdir(exist_ok=True)
    outcome = _engine(job)(job, machine, checkpoints, folder)
    shutil.copyfile(job.segmenter, folder / SEGMENTER)
    directions = sorted({row[0] for row in read_rows(job.train)})
    recipe = job.recipe.model_dump(mode="json")
    manifest = Manifest(directions, directions[0], job.tagged, recipe, job.seed, asdict(outcome))
    write_manifest(folder, manifest)
    convert_to_ctranslate2(folder)
    return folder


def _engine(job: TrainingJob) -> Engine:
    if job.recipe.engine == "fast":
        from hexapla.train.fast import engine as fast

        return fast.train
    from hexapla.train.reference import engine as reference

    return reference.train
