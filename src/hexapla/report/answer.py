"""The top of the report: each direction's best condition, and what helped or hurt."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from hexapla.config.project import Project
from hexapla.evaluate.comparisons import Comparison, Setting, Verdict, seed_spread
from hexapla.evaluate.results import DirectionResults
from hexapla.layout import DEV, TEST, Layout
from hexapla.report.terminal import translate_command
from hexapla.report.wording import describe

HELPED, HURT, DEPENDS, NO_DIFFERENCE = "Helped", "Hurt", "It depends", "No measurable difference"
_NOTICEABLE_OFF_TARGET = 0.05


class Finding(NamedTuple):
    change: str
    name: str
    baseline: str
    difference: float
    """In chrF, as a mean over the comparisons."""
    tally: str


@dataclass(frozen=True)
class Answer:
    results: DirectionResults
    description: str
    command: str
    findings: dict[str, list[Finding]]
    cautions: list[str]


def answer(project: Project, layout: Layout, results: DirectionResults) -> Answer:
    setting = Setting.of(results.featured)
    segmentation, data, recipe = (describe(project, *item) for item in setting._asdict().items())
    return Answer(
        results,
        description=f"Made by {segmentation}, {data}, and {recipe}.",
        command=translate_command(layout, str(results.featured)),
        findings=findings(project, results.main.comparisons["chrf"]),
        cautions=_cautions(results),
    )


def findings(project: Project, comparisons: Sequence[Comparison]) -> dict[str, list[Finding]]:
    """Each change of setting under one heading, however many baselines it was tried against."""
    by_change: dict[tuple[tuple[str, str, str], ...], list[Comparison]] = {}
    for comparison in comparisons:
        axes = zip(Setting._fields, comparison.setting, comparison.baseline, strict=True)
        change = tuple((axis, new, old) for axis, new, old in axes if new != old)
        by_change.setdefault(change, []).append(comparison)

    found: dict[str, list[Finding]] = {HELPED: [], HURT: [], DEPENDS: [], NO_DIFFERENCE: []}
    for change, group in by_change.items():
        better, worse = (
            sum(comparison.verdict == verdict for comparison in group)
            for verdict in (Verdict.BETTER, Verdict.WORSE)
        )
        heading = _heading(better, worse, len(group))
        counts = [f"{word} in {n}" for word, n in (("better", better), ("worse", worse)) if n]
        tally = f"{', '.join(counts)} of {len(group)} comparisons".removeprefix(" of ")
        found[heading].append(
            Finding(
                change=" and ".join(describe(project, axis, new) for axis, new, _ in change),
                name="/".join(new for _, new, _ in change),
                baseline="/".join(old for _, _, old in change),
                difference=fmean(comparison.difference for comparison in group),
                tally=tally if len(group) > 1 else "",
            )
        )
    return {
        heading: sorted(group, key=lambda finding: -abs(finding.difference))
        for heading, group in found.items()
        if group
    }


def _heading(better: int, worse: int, comparisons: int) -> str:
    if not better and not worse:
        return NO_DIFFERENCE
    if (better and worse) or 2 * (better + worse) < comparisons:
        return DEPENDS
    return HELPED if better else HURT


def _cautions(results: DirectionResults) -> list[str]:
    main, cautions = results.main, []
    if results.best is None:
        cautions.append(
            "This direction has no dev set, so no condition is chosen: the first is shown. "
            "Add a testset with role: dev."
        )
    if main.role == DEV:
        cautions.append("This direction has no test set. Scores on a dev set flatter its winner.")
    for found in results.reported:
        chrf = found.estimates["chrf"]
        floor = max(found.floors, key=lambda name: chrf[name].score)
        if chrf[floor].score >= chrf[results.featured].score:
            cautions.append(
                f"On {found.name}, the model does no better than a method that needs no training: "
                f"{floor.lower()}."
            )
    off_target = results.finished[results.featured]["sets"][main.name].get("off_target", 0)
    if off_target >= _NOTICEABLE_OFF_TARGET:
        cautions.append(f"{off_target:.0%} of its lines seem to be in the wrong language.")
    if [found.name for found in results.reported] == [TEST]:
        cautions.append(
            "The test sentences are from the same works as the training text. Expect less on new "
            "books, and much less on other kinds of text."
        )
    if main.comparisons["chrf"] and seed_spread(main.settings["chrf"].values()) is None:
        cautions.append(
            "Each setting was trained once, so a small difference may be luck in training. "
            "Add seeds to find out."
        )
    return cautions
