"""Compares each setting with its matching baselines, and says whether the difference is real."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean, variance
from typing import NamedTuple

import numpy as np

from hexapla.evaluate.bootstrap import corrected, margin, p_value
from hexapla.layout import Condition

SIGNIFICANCE = 0.05
# Student's t at that level, on both tails, by degrees of freedom.
_STUDENTS_T = {1: 12.71, 2: 4.3, 3: 3.18, 4: 2.78, 5: 2.57, 7: 2.36, 10: 2.23, 20: 2.09, 60: 2.0}


class Setting(NamedTuple):
    """A condition without its direction and seed."""

    segmentation: str
    data: str
    recipe: str

    @classmethod
    def of(cls, condition: Condition) -> "Setting":
        return cls(condition.segmentation, condition.data, condition.recipe)

    def __str__(self) -> str:
        return "/".join(self)


class Estimate(NamedTuple):
    """One score of a system, or of several seeds of it."""

    seeds: list[float]
    resampled: np.ndarray

    @classmethod
    def over_seeds(cls, runs: Sequence["Estimate"]) -> "Estimate":
        return cls([run.score for run in runs], np.mean([run.resampled for run in runs], axis=0))

    @property
    def score(self) -> float:
        return fmean(self.seeds)

    @property
    def margin(self) -> float:
        return margin(self.resampled)


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    SAME = "no measurable difference"
    SEED_NOISE = "within the spread of seeds"


@dataclass(frozen=True)
class Comparison:
    setting: Setting
    baseline: Setting
    difference: float
    margin: float
    p_value: float
    corrected_p_value: float
    verdict: Verdict


def matching_baselines(settings: Sequence[Setting]) -> list[tuple[Setting, Setting]]:
    """Pairs each setting with those that differ from it on one axis, by having the usual value.

    The usual value is the first in the config, but for the data mix `base`. A setting that would
    be in no pair is paired with the first of all.
    """
    in_order = sorted(settings, key=lambda setting: setting.data != "base")
    pairs = []
    for axis in Setting._fields:
        baselines: dict[Setting, Setting] = {}
        for setting in in_order:
            baseline = baselines.setdefault(setting._replace(**{axis: ""}), setting)
            if baseline != setting:
                pairs.append((setting, baseline))
    paired = {setting for pair in pairs for setting in pair}
    return pairs + [(setting, in_order[0]) for setting in in_order[1:] if setting not in paired]


def seed_spread(estimates: Iterable[Estimate]) -> float | None:
    """The standard deviation between seeds, pooled over the settings that have several."""
    repeated = [estimate.seeds for estimate in estimates if len(estimate.seeds) > 1]
    if not repeated:
        return None
    return math.sqrt(fmean(map(variance, repeated), [len(seeds) - 1 for seeds in repeated]))


def compare(
    estimates: Mapping[Setting, Estimate], pairs: Sequence[tuple[Setting, Setting]]
) -> list[Comparison]:
    """Tests one family of (setting, baseline) pairs, on one set and one metric."""
    differences = [estimates[a].score - estimates[b].score for a, b in pairs]
    resampled = [estimates[a].resampled - estimates[b].resampled for a, b in pairs]
    p_values = list(map(p_value, differences, resampled))
    spread = seed_spread(estimates.values()) or 0
    # A spread that comes from few seeds may itself be far too small.
    freedom = sum(len(estimate.seeds) - 1 for estimate in estimates.values())
    errors_needed = np.interp(freedom, list(_STUDENTS_T), list(_STUDENTS_T.values()))
    comparisons = []
    for pair, difference, draws, p, corrected_p in zip(
        pairs, differences, resampled, p_values, corrected(p_values), strict=True
    ):
        seed_error = spread * math.sqrt(sum(1 / len(estimates[s].seeds) for s in pair))
        if corrected_p >= SIGNIFICANCE:
            verdict = Verdict.SAME
        elif abs(difference) < errors_needed * seed_error:
            verdict = Verdict.SEED_NOISE
        else:
            verdict = Verdict.BETTER if difference > 0 else Verdict.WORSE
        comparisons.append(Comparison(*pair, difference, margin(draws), p, corrected_p, verdict))
    return comparisons
