"""Translates a condition's held-out sets, and text for back-translation."""

import hashlib
import itertools
import logging
import shutil
from pathlib import Path

from hexapla.config.project import Project
from hexapla.decode.translator import Translator
from hexapla.direction import Direction
from hexapla.files import file_sha256, read_lines, write_lines
from hexapla.layout import BackTranslation, Condition, Layout, scored_sets
from hexapla.model.manifest import GLOSSARY, MANIFEST
from hexapla.train.job import Machine
from hexapla.trainings import pivot_language

logger = logging.getLogger(__name__)

LINES_IN_A_SHARD = 8000
# Greedy search is several times faster than a beam.
BACK_TRANSLATION_BEAM = 1


def translate_sets(
    project: Project, layout: Layout, condition: Condition, machine: Machine
) -> None:
    direction, pivot = condition.direction, pivot_language(project, condition)
    shards = layout.unfinished_translations(condition)
    decoder = _Resumable(
        layout.model(condition), machine, shards, project.recipe(condition.recipe).beam
    )
    for name in scored_sets(project, direction):
        lines = list(read_lines(layout.sentences(direction, name, direction.source)))
        logger.info("Translating %s: %s lines.", name, f"{len(lines):,}")
        write_lines(layout.translation(condition, name), decoder.translate(lines, direction))
        if pivot:
            halfway = decoder.translate(lines, Direction(direction.source, pivot))
            pivoted = decoder.translate(halfway, Direction(pivot, direction.target))
            write_lines(layout.translation(condition, name, pivoted=True), pivoted)
    shutil.rmtree(shards, ignore_errors=True)


def back_translate(layout: Layout, job: BackTranslation, machine: Machine) -> None:
    shards = layout.unfinished_translations(job)
    model = layout.trained(job.translator)
    decoder = _Resumable(model, machine, shards, BACK_TRANSLATION_BEAM, padded=True)
    lines = list(read_lines(layout.sample(job.sample)))
    write_lines(
        layout.back_translation(job), decoder.translate(lines, job.sample.direction.reverse)
    )
    shutil.rmtree(shards, ignore_errors=True)


class _Resumable:
    """Keeps each finished shard under a hash of what made it, for the job that follows a kill."""

    def __init__(
        self, model: Path, machine: Machine, shards: Path, beam: int, padded: bool = False
    ) -> None:
        self._translator = Translator(model, threads=machine.threads, device=machine.device)
        files = [model / MANIFEST, model / "params.best", *model.glob(GLOSSARY)]
        self._model = "".join(map(file_sha256, files))
        self._shards, self._beam, self._padded = shards, beam, padded

    def translate(self, lines: list[str], direction: Direction) -> list[str]:
        starts = range(0, len(lines), LINES_IN_A_SHARD)
        shards = (self._shard(lines[i : i + LINES_IN_A_SHARD], direction) for i in starts)
        return list(itertools.chain.from_iterable(map(read_lines, shards)))

    def _shard(self, lines: list[str], direction: Direction) -> Path:
        facts = "\n".join([self._model, str(direction), str(self._beam), *lines])
        path = self._shards / hashlib.sha256(facts.encode()).hexdigest()[:24]
        if not path.exists():
            source, target = direction
            found = self._translator.translate(
                lines, source=source, to=target, beam=self._beam, padded=self._padded
            )
            write_lines(path, found)
        return path
