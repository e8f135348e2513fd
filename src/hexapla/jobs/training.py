"""Trains a model through the store, and gives each condition its own folder of it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from hexapla.config.project import Project
from hexapla.errors import error_in
from hexapla.layout import DEV, TRAIN, Condition, Layout, Training
from hexapla.model.archive import model_folder
from hexapla.model.manifest import GLOSSARY, SEGMENTER, read_manifest, write_manifest
from hexapla.train.job import Machine, TrainingJob
from hexapla.train.store import trained_model
from hexapla.trainings import mix_of, parent_of, segmenting_of, trained_directions, training_of


def train(project: Project, layout: Layout, training: Training, machine: Machine) -> None:
    request = layout.retrain_request(training)
    with training_job(project, layout, training) as job:
        model = trained_model(job, machine, layout.store, force=request.exists())
    request.unlink(missing_ok=True)
    link_folder(model, layout.trained(training))
    if mix_of(project, training).glossary:
        shutil.copyfile(layout.glossary(training), layout.trained(training) / GLOSSARY)


@contextmanager
def training_job(project: Project, layout: Layout, training: Training) -> Iterator[TrainingJob]:
    directions = trained_directions(project, training)
    job = TrainingJob(
        train=layout.training_text(training, TRAIN),
        dev=layout.training_text(training, DEV),
        segmenter=layout.segmenter(segmenting_of(project, training)),
        recipe=project.recipe(training.condition.recipe),
        seed=training.condition.seed,
        tagged=len(directions) > 1,
    )
    parent = parent_of(project, training)
    if parent is None:
        yield job
        return
    path = layout.trained(parent) if isinstance(parent, Training) else parent
    with model_folder(path) as folder:
        manifest = read_manifest(folder)
        if unknown := {code for way in directions for code in way} - set(manifest.languages):
            raise error_in(path, f"this parent cannot segment {', '.join(sorted(unknown))}.")
        tagged = job.tagged or manifest.tagged
        yield replace(job, segmenter=folder / SEGMENTER, parent=folder, tagged=tagged)


def give_model(project: Project, layout: Layout, condition: Condition) -> None:
    training, model = training_of(project, condition), layout.model(condition)
    link_folder(layout.trained(training), model)
    manifest = read_manifest(model)
    recipe = manifest.recipe | {"beam": project.recipe(condition.recipe).beam}
    write_manifest(model, replace(manifest, direction=str(condition.direction), recipe=recipe))
    shutil.copyfile(layout.training_notes(training), layout.mix_notes(condition))


def link_folder(folder: Path, copy: Path) -> None:
    shutil.rmtree(copy, ignore_errors=True)
    hidden = shutil.ignore_patterns(".*")  # Snakemake's time stamp must not be shared.
    shutil.copytree(folder, copy, ignore=hidden, copy_function=_link_or_copy)


def _link_or_copy(file: str, copy: str) -> None:
    try:
        os.link(file, copy)
    except OSError:
        shutil.copyfile(file, copy)
