"""Trains a direction's best condition again, on the text that was held out too."""

import itertools
import logging
import math
import shutil
from dataclasses import replace

from hexapla.augment.dictionary import Pair
from hexapla.augment.mixing import Mixer
from hexapla.augment.parallel import selected
from hexapla.config.bibles import BibleSource
from hexapla.config.mixes import Mix
from hexapla.config.project import Project
from hexapla.config.recipes import Recipe
from hexapla.corpus.bible_alignment import pair_bibles
from hexapla.corpus.examples import Example, read_set
from hexapla.direction import Direction
from hexapla.draft.requests import candidates
from hexapla.evaluate.scores import choose, read_scores
from hexapla.jobs.training import link_folder, training_job
from hexapla.layout import DEV, TEST, Layout, scored_sets
from hexapla.model.manifest import GLOSSARY, read_manifest, write_manifest
from hexapla.train.job import Machine
from hexapla.train.store import trained_model
from hexapla.trainings import training_of

logger = logging.getLogger(__name__)


def train_final_model(
    project: Project, layout: Layout, direction: Direction, machine: Machine
) -> None:
    scores = {each: read_scores(layout.scores(each)) for each in candidates(project, direction)}
    best = choose(project, scores)
    assert best, "Two Bibles always give a dev set."
    training, scored = training_of(project, best), read_manifest(layout.model(best))
    mixer = Mixer(project, layout, training)
    for way, pairs in mixer.parallel.items():
        known, everything = set(pairs), _all_pairs(project, layout, mixer.mix, way)
        pairs += [pair for pair in dict.fromkeys(everything) if pair not in known]
    parts = mixer.write(layout.final_text(direction), layout.final_glossary(direction))
    size = sum(len(part.pairs) for part in parts)
    scored_size = scored.training["pairs"] + scored.training["left_out"]
    logger.info("Training %s again, with %s more pairs.", best, f"{size - scored_size:,}")
    updates = math.ceil(scored.training["updates"] * size / scored_size)
    with training_job(project, layout, training) as job:
        job = replace(job, train=layout.final_text(direction), recipe=_blind(job.recipe, updates))
        model = trained_model(job, machine, layout.store)
    folder = layout.final_model(direction)
    link_folder(model, folder)
    if mixer.mix.glossary:
        shutil.copyfile(layout.final_glossary(direction), folder / GLOSSARY)
    manifest = read_manifest(folder)
    recipe = manifest.recipe | {"beam": job.recipe.beam}
    record = manifest.training | {"final_model_of": str(best)}
    manifest = replace(manifest, direction=str(direction), recipe=recipe, training=record)
    write_manifest(folder, manifest)


def _all_pairs(project: Project, layout: Layout, mix: Mix, direction: Direction) -> list[Pair]:
    """Every verse, and the split's held-out lines. Outside test sets are never trained on."""
    examples = [
        Example(str(span), "+".join(names), *texts)
        for names in itertools.product(*(project.sources_of(BibleSource, s) for s in direction))
        for span, *texts in pair_bibles(layout.aligned_bibles, *names)[0]
    ]
    for name in sorted({DEV, TEST} & scored_sets(project, direction).keys()):
        examples += read_set(layout, direction, name)
    return [(e.first, e.second) for e in selected(examples, mix) if e.first and e.second]


def _blind(recipe: Recipe, updates: int) -> Recipe:
    """The dev set is now trained on, and can no longer tell when to stop."""
    if recipe.patience is None:
        return recipe
    stop = {"patience": None, "epochs": None, "minutes": None, "updates": updates}
    return recipe.model_copy(update=stop)
