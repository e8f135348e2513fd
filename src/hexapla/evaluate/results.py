"""All that is measured across the finished conditions of one direction."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from hexapla.config.project import Project
from hexapla.direction import Direction
from hexapla.evaluate.bootstrap import resampled_scores, resamples_needed
from hexapla.evaluate.comparisons import (
    Comparison,
    Estimate,
    Setting,
    compare,
    matching_baselines,
)
from hexapla.evaluate.floors import Floor, floors
from hexapla.evaluate.metrics import Statistics, corpus_score, sentence_statistics
from hexapla.evaluate.scores import Scores, choose, choosing_set, read_statistics
from hexapla.files import read_lines, read_rows
from hexapla.layout import DEV, DEV_BOOKS, TEST, TEST_BOOKS, Condition, Layout

TESTED_METRICS = ("chrf", "bleu")


class Pivoted(NamedTuple):
    condition: Condition


System = Condition | Pivoted | str
"""Whatever translated a set. A string is the name of a floor."""


@dataclass(frozen=True)
class SetResults:
    name: str
    role: str
    places: list[str]
    sources: list[str]
    references: list[str]
    floors: dict[str, list[str]]
    """The translations of each floor, where the set is one that is reported."""
    statistics: dict[System, Statistics]
    estimates: dict[str, dict[System, Estimate]]
    """By metric, as are the next two."""
    settings: dict[str, dict[Setting, Estimate]]
    comparisons: dict[str, list[Comparison]]
    resamples: int


@dataclass(frozen=True)
class DirectionResults:
    direction: Direction
    finished: dict[Condition, Scores]
    seeds: dict[Setting, list[Condition]]
    best: Condition | None
    chosen_on: str | None
    sets: dict[str, SetResults]
    reported: list[SetResults]
    """The test sets, or else the dev sets. First comes the one most like `chosen_on`."""

    @property
    def main(self) -> SetResults:
        return self.reported[0]

    @property
    def featured(self) -> Condition:
        """The condition to show where there is room for only one."""
        return self.best or next(iter(self.finished))

    def label(self, item: Condition | Setting) -> str:
        """A name without the parts that all these conditions share."""
        parts = item._asdict()
        axes = [axis for axis in self._varying if axis in parts] or Setting._fields
        return "/".join(f"seed{parts[axis]}" if axis == "seed" else parts[axis] for axis in axes)

    @cached_property
    def _varying(self) -> list[str]:
        columns = zip(Condition._fields, zip(*self.finished, strict=True), strict=True)
        return [axis for axis, values in columns if len(set(values)) > 1]

    def mean(self, setting: Setting, set_name: str, metric: str) -> float:
        return fmean(self.finished[c]["sets"][set_name][metric] for c in self.seeds[setting])

    def ranked(self) -> list[Setting]:
        """Settings from best to worst on the dev set, or in the config's order without one."""
        dev = self.chosen_on
        return sorted(self.seeds, key=lambda s: -self.mean(s, dev, "chrf") if dev else 0)

    def ranked_conditions(self) -> dict[Condition, Scores]:
        return {run: self.finished[run] for s in self.ranked() for run in self.seeds[s]}


def gather_results(
    project: Project, layout: Layout, finished: Mapping[Condition, Scores]
) -> list[DirectionResults]:
    by_direction: dict[Direction, dict[Condition, Scores]] = {}
    for condition, scores in finished.items():
        if any(found["sentences"] for found in scores["sets"].values()):
            by_direction.setdefault(condition.direction, {})[condition] = scores
    return [_direction_results(project, layout, group) for group in by_direction.values()]


def _direction_results(
    project: Project, layout: Layout, finished: dict[Condition, Scores]
) -> DirectionResults:
    first, scores = next(iter(finished.items()))
    seeds: dict[Setting, list[Condition]] = {}
    for condition in finished:
        seeds.setdefault(Setting.of(condition), []).append(condition)

    chosen_on = choosing_set(project, scores)
    roles = {name: found["role"] for name, found in scores["sets"].items() if found["sentences"]}
    reported = [name for name, role in roles.items() if role == TEST] or list(roles)
    reported.sort(key=lambda name: _kind(name) != _kind(chosen_on or DEV))
    all_floors = floors(project, layout, first.direction)
    sets = {
        name: _set_results(layout, name, finished, seeds, all_floors if name in reported else {})
        for name in roles
    }
    best = choose(project, finished)
    return DirectionResults(
        first.direction, finished, seeds, best, chosen_on, sets, [sets[name] for name in reported]
    )


def _kind(set_name: str) -> str:
    kinds = {DEV: "split", TEST: "split", DEV_BOOKS: "books", TEST_BOOKS: "books"}
    return kinds.get(set_name, "outside")


def _set_results(
    layout: Layout,
    name: str,
    finished: Mapping[Condition, Scores],
    seeds: Mapping[Setting, list[Condition]],
    set_floors: Mapping[str, Floor],
) -> SetResults:
    first = next(iter(finished))
    sources, references = (
        list(read_lines(layout.sentences(first.direction, name, language)))
        for language in first.direction
    )
    translated = {floor: translate(sources) for floor, translate in set_floors.items()}

    statistics: dict[System, Statistics] = {}
    for condition, scores in finished.items():
        statistics[condition] = read_statistics(layout, condition, name, TESTED_METRICS, False)
        if "pivoted" in scores["sets"][name]:
            pivoted = read_statistics(layout, condition, name, TESTED_METRICS, True)
            statistics[Pivoted(condition)] = pivoted
    for floor, lines in translated.items():
        statistics[floor] = sentence_statistics(lines, references, TESTED_METRICS)

    pairs = matching_baselines(list(seeds))
    resamples = resamples_needed(len(pairs))
    estimates = _estimates(statistics, resamples)
    settings = {
        metric: {s: Estimate.over_seeds([found[c] for c in runs]) for s, runs in seeds.items()}
        for metric, found in estimates.items()
    }
    return SetResults(
        name=name,
        role=finished[first]["sets"][name]["role"],
        places=[row[0] for row in read_rows(layout.references(first.direction, name))],
        sources=sources,
        references=references,
        floors=translated,
        statistics=statistics,
        estimates=estimates,
        settings=settings,
        comparisons={metric: compare(found, pairs) for metric, found in settings.items()},
        resamples=resamples,
    )


def _estimates(
    statistics: Mapping[System, Statistics], resamples: int
) -> dict[str, dict[System, Estimate]]:
    keys = [(system, metric) for system in statistics for metric in TESTED_METRICS]
    rows = resampled_scores([(m, statistics[system][m]) for system, m in keys], resamples)
    estimates: dict[str, dict[System, Estimate]] = {metric: {} for metric in TESTED_METRICS}
    for (system, metric), row in zip(keys, rows, strict=True):
        whole = corpus_score(metric, statistics[system][metric])
        estimates[metric][system] = Estimate([whole], row)
    return estimates
