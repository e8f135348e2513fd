"""Trains a direction's best condition again, on the text that was held out too."""

import itertools
import logging
import math
from collections.abc import Iterator
from dataclasses import replace

from hexapla.augment.parallel import from_sources
from hexapla.config.bibles import BibleSource
from hexapla.config.project import Project
from hexapla.config.recipes import Recipe
from hexapla.corpus.bible_alignment import pair_bibles
from hexapla.corpus.examples import Example, read_set
from hexapla.direction import Direction
from hexapla.draft.requests import candidates
from hexapla.evaluate.scores import choose, read_scores
from hexapla.files import read_rows, write_rows
from hexapla.jobs.training import link_folder, training_job
from hexapla.layout import DEV, TEST, TRAIN, Layout, Training, scored_sets
from hexapla.model.manifest import read_manifest, write_manifest
from hexapla.train.job import Machine
from hexapla.train.store import trained_model
from hexapla.trainings import mix_of, parallel_directions, training_of

logger = logging.getLogger(__name__)


def train_final_model(
    project: Project, layout: Layout, direction: Direction, machine: Machine
) -> None:
    scores = {each: read_scores(layout.scores(each)) for each in candidates(project, direction)}
    best = choose(project, scores)
    assert best, "Two Bibles always give a dev set."
    training, scored = training_of(project, best), read_manifest(layout.model(best))
    rows = list(map(tuple, read_rows(layout.training_text(training, TRAIN))))
    known = set(rows)
    added = [row for row in dict.fromkeys(_all_rows(project, layout, training)) if row not in known]
    write_rows(layout.final_text(direction), rows + added)
    logger.info("Training %s again, with %s more pairs.", best, f"{len(added):,}")
    updates = math.ceil(scored.training["updates"] * (1 + len(added) / len(rows)))
    with training_job(project, layout, training) as job:
        job = replace(job, train=layout.final_text(direction), recipe=_blind(job.recipe, updates))
        model = trained_model(job, machine, layout.store)
    folder = layout.final_model(direction)
    link_folder(model, folder)
    manifest = read_manifest(folder)
    recipe = manifest.recipe | {"beam": job.recipe.beam}
    record = manifest.training | {"final_model_of": str(best)}
    manifest = replace(manifest, direction=str(direction), recipe=recipe, training=record)
    write_manifest(folder, manifest)


def _all_rows(project: Project, layout: Layout, training: Training) -> Iterator[tuple[str, ...]]:
    """Every verse, and the split's held-out lines. Outside test sets are never trained on."""
    for direction in parallel_directions(project, training):
        examples = [
            Example(str(span), "+".join(names), *texts)
            for names in itertools.product(*(project.sources_of(BibleSource, s) for s in direction))
            for span, *texts in pair_bibles(layout.aligned_bibles, *names)[0]
        ]
        for name in sorted({DEV, TEST} & scored_sets(project, direction).keys()):
            examples += read_set(layout, direction, name)
        for example in from_sources(examples, mix_of(project, training)):
            if example.first and example.second:
                yield str(direction), example.first, example.second


def _blind(recipe: Recipe, updates: int) -> Recipe:
    """The dev set is now trained on, and can no longer tell when to stop."""
    if recipe.patience is None:
        return recipe
    stop = {"patience": None, "epochs": None, "minutes": None, "updates": updates}
    return recipe.model_copy(update=stop)
