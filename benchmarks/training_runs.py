"""Timed trainings on one corpus, for benchmarks.training."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hexapla.config.project import Project
from hexapla.config.recipes import Recipe
from hexapla.decode.translator import Translator
from hexapla.direction import Direction
from hexapla.errors import error_in
from hexapla.evaluate.metrics import corpus_score, sentence_statistics
from hexapla.files import read_lines, write_rows
from hexapla.layout import DEV, TRAIN, Layout
from hexapla.model.manifest import read_manifest
from hexapla.segment.learn import learn_segmenter
from hexapla.segment.segmenter import Segmenter
from hexapla.train.encoding import Pieces, segment_examples
from hexapla.train.job import Example, Machine, TrainingJob
from hexapla.train.store import trained_model

# Few, so that the time of a check on the dev set counts against neither engine.
_DEV_PAIRS = 16


class Contender(NamedTuple):
    recipe: Recipe
    segmentation: str

    def changed(self, **changes: Any) -> "Contender":
        return Contender(Recipe(**self.recipe.model_dump() | changes), self.segmentation)

    def for_epochs(self, epochs: float, checks: int) -> "Contender":
        no_other_limit = dict.fromkeys(("updates", "minutes", "patience", "checkpoint_updates"))
        return self.changed(epochs=epochs, checks=checks, **no_other_limit)


class Rate(NamedTuple):
    pairs_a_second: float
    hardware: str


class Run(NamedTuple):
    epochs: float
    seconds: float
    chrf: float


class Arrival(NamedTuple):
    seconds: float
    kind: str
    """`measured`, `interpolated`, `estimate`, `at most` or `more than`."""


def arrival(runs: Sequence[Run], target: float) -> Arrival:
    """When the target is reached, from runs of growing length that stop once it is."""
    last = runs[-1]
    if last.chrf < target:
        return Arrival(last.seconds, "more than")
    if last.chrf == target:
        return Arrival(last.seconds, "measured")
    if len(runs) == 1:
        return Arrival(last.seconds, "at most")
    before = runs[-2]
    share = (target - before.chrf) / (last.chrf - before.chrf)
    return Arrival(before.seconds + share * (last.seconds - before.seconds), "interpolated")


@dataclass
class Bench:
    project: Project
    layout: Layout
    direction: Direction
    machine: Machine

    def __post_init__(self) -> None:
        self.train = self.examples(TRAIN)
        self._segmenters: dict[str, Segmenter] = {}

    def examples(self, set_name: str, count: int | None = None) -> list[Example]:
        """A set, or `count` of its pairs, evenly spaced."""
        paths = [self.layout.sentences(self.direction, set_name, code) for code in self.direction]
        if not all(path.exists() and path.stat().st_size for path in paths):
            raise error_in(paths[0], "there is no such text. Run the project's workflow first.")
        pairs = [
            Example(self.direction, *pair) for pair in zip(*map(read_lines, paths), strict=True)
        ]
        count = min(count or len(pairs), len(pairs))
        return [pairs[number * len(pairs) // count] for number in range(count)]

    def pieces(self, segmentation: str) -> list[Pieces]:
        return segment_examples(self.train, self._segmenter(segmentation), tagged=False)

    def rate(self, contender: Contender, pairs: int) -> Rate:
        """Trains on about this many pairs, and times the last two thirds, after the warm start."""
        with self._trained(contender.for_epochs(pairs / len(self.train), checks=3)) as model:
            outcome = read_manifest(model).training
        first, last = outcome["curve"][0], outcome["curve"][-1]
        timed = pairs * (1 - first["update"] / last["update"])
        return Rate(timed / (last["seconds"] - first["seconds"]), outcome["hardware"])

    def race(
        self, contender: Contender, ladder: Sequence[float], scored: list[Example], target: float
    ) -> Iterator[Run]:
        """A whole run for each number of epochs, for a schedule is fitted to its run's length."""
        for epochs in sorted(ladder):
            with self._trained(contender.for_epochs(epochs, checks=1)) as model:
                seconds = read_manifest(model).training["seconds"]
                translator = Translator(model, threads=self.machine.threads, device="cpu")
                sources = [example.source for example in scored]
                translations = list(translator.translate(sources, to=self.direction.target))
            counts = sentence_statistics(translations, [e.target for e in scored], ["chrf"])
            yield (run := Run(epochs, seconds, corpus_score("chrf", counts["chrf"])))
            if run.chrf >= target:
                return

    def _segmenter(self, name: str) -> Segmenter:
        if name not in self._segmenters:
            _, *sides, _ = zip(*self.train, strict=True)
            texts = dict(zip(self.direction, sides, strict=True))
            segmentation = self.project.segmentation(name)
            self._segmenters[name] = learn_segmenter(
                segmentation, self.project.languages, texts, {}
            )
        return self._segmenters[name]

    @contextmanager
    def _trained(self, contender: Contender) -> Iterator[Path]:
        """In a store of its own, so that no timing is ever reused."""
        both = contender.recipe.both_directions
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            files = [folder / name for name in ("train.tsv", "dev.tsv", "segmenter.json")]
            job = TrainingJob(*files, contender.recipe, seed=1, tagged=both)
            for path, examples in (
                (job.train, self.train),
                (job.dev, self.examples(DEV, _DEV_PAIRS)),
            ):
                reverse = [Example(way.reverse, b, a) for way, a, b, _ in examples if both]
                write_rows(path, ([str(way), a, b] for way, a, b, _ in examples + reverse))
            self._segmenter(contender.segmentation).save(job.segmenter)
            yield trained_model(job, self.machine, folder / "store")
