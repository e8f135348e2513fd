"""How each condition stands, as its scores and the logs of its jobs tell."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from hexapla.config.project import Project
from hexapla.evaluate.scores import current_scores
from hexapla.jobs.logs import failure_in, is_running
from hexapla.layout import Condition, Layout, grid
from hexapla.trainings import (
    back_translations,
    segmenting_of,
    trained_directions,
    with_prerequisites,
    word_by_word_samples,
)


class Status(NamedTuple):
    state: Literal["done", "running", "failed", "waiting"]
    log: Path | None = None
    cause: str | None = None


def statuses(project: Project, layout: Layout) -> dict[Condition, Status]:
    running, failure = cache(is_running), cache(failure_in)

    def status(condition: Condition) -> Status:
        own = list(_own_logs(project, layout, condition))
        for log in own:
            if running(log):
                return Status("running", log)
        shared = list(_shared_logs(project, layout, condition))
        done = current_scores(project, layout, condition)
        for log in own if done else shared + own:
            if cause := failure(log):
                return Status("failed", log, cause)
        return Status("done" if done else "waiting")

    return {condition: status(condition) for condition in grid(project)}


def failed_logs(project: Project, layout: Layout) -> dict[Condition, Path]:
    found = statuses(project, layout).items()
    return {name: status.log for name, status in found if status.cause and status.log}


def _shared_logs(project: Project, layout: Layout, condition: Condition) -> Iterator[Path]:
    for rule in ("fetch", "extract"):
        yield from (layout.log(rule, name) for name in project.sources)
    yield from map(layout.log, ("install_sockeye", "align", "hold_out", "supplies"))
    yield layout.log("split", condition.direction.pair)
    for training in with_prerequisites(project, [condition]):
        if project.recipe(training.condition.recipe).engine == "sockeye-mxnet":
            yield layout.log("install_mxnet")
        yield from (layout.log("split", way.pair) for way in trained_directions(project, training))
        yield layout.log("segment", segmenting_of(project, training))


def _own_logs(project: Project, layout: Layout, condition: Condition) -> Iterator[Path]:
    for training in with_prerequisites(project, [condition]):
        for sample in word_by_word_samples(project, training):
            yield layout.log("sample", sample)
        for shard in back_translations(project, training):
            yield layout.log("sample", shard.sample)
            yield layout.log("back_translate", shard)
        yield from (layout.log(rule, training) for rule in ("mix", "train"))
    yield from (layout.log(rule, condition) for rule in ("model", "translate", "score"))
