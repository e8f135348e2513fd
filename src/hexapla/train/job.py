"""What every engine is given, and what it gives back."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from hexapla.config.recipes import Recipe
from hexapla.direction import Direction
from hexapla.files import file_sha256, read_rows
from hexapla.train.fast.version import METHOD_VERSION

INTERVAL_SECONDS = 10
"""Between the lines in which an engine tells of its progress."""


class Example(NamedTuple):
    direction: Direction
    source: str
    target: str
    synthetic: bool = False


def read_examples(path: Path) -> list[Example]:
    """Rows of a direction, a source and a target, as natural text. A fourth cell marks a synthetic
    pair."""
    rows = list(read_rows(path))
    directions = {name: Direction.parse(name) for name in {row[0] for row in rows}}
    return [Example(directions[row[0]], row[1], row[2], len(row) > 3) for row in rows]


@dataclass(frozen=True)
class TrainingJob:
    """All that decides which model comes out."""

    train: Path
    dev: Path
    segmenter: Path
    recipe: Recipe
    seed: int
    tagged: bool = False
    """Whether each source starts with the tag of its target language."""
    parent: Path | None = None


def job_key(job: TrainingJob) -> str:
    """A hash of all that decides the model."""
    files = [job.train, job.dev, job.segmenter]
    if job.parent:
        files.append(job.parent / "params.best")
    # Without defaults, a setting that a later release adds leaves the key as it was.
    recipe = job.recipe.model_dump(mode="json", exclude={"beam", "parent"}, exclude_defaults=True)
    facts = [METHOD_VERSION, [file_sha256(file) for file in files], recipe, job.seed, job.tagged]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Machine:
    """Where a job runs."""

    environments: Path
    threads: int
    device: Literal["auto", "cpu", "cuda"] = "auto"


@dataclass(frozen=True)
class Outcome:
    seconds: float
    updates: int
    pairs: int
    left_out: int
    """Training pairs over the recipe's `max_tokens`."""
    hardware: str
    curve: list[dict[str, float]] = field(default_factory=list)
    """Points with `update`, `seconds`, `train_loss` and, where measured, `dev_loss`."""


Engine = Callable[[TrainingJob, Machine, Path, Path], Outcome]
"""Trains into a Sockeye 3 model folder (the last path). The path before it is the job's own folder
for checkpoints, which outlives a killed process."""
