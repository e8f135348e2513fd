"""The two figures that show a direction's settings at a glance."""

from statistics import fmean

from hexapla.evaluate.comparisons import Setting
from hexapla.evaluate.results import DirectionResults
from hexapla.report.blocks import Plot, Ranking, Series

_RANKED = 12


def ranking(results: DirectionResults) -> Ranking:
    shown, chrf = results.ranked()[:_RANKED], results.main.settings["chrf"]
    order = f"in order of their score on {results.chosen_on}" if results.chosen_on else "unranked"
    which = "All settings" if len(shown) == len(chrf) else f"{len(shown)} of {len(chrf)} settings"
    return Ranking(
        "ranking",
        "Settings side by side",
        f"{which}, {order}, with 95% intervals.",
        x_label=f"chrF on {results.main.name}",
        rows=[
            (results.label(setting), chrf[setting].score, chrf[setting].margin) for setting in shown
        ],
        best=results.label(Setting.of(results.best)) if results.best else "",
    )


def score_by_minutes(results: DirectionResults) -> Plot:
    axis = "recipe" if len({setting.recipe for setting in results.seeds}) > 1 else "segmentation"
    if len({getattr(setting, axis) for setting in results.seeds}) == 1:
        axis = "data"
    points: dict[str, list[tuple[float, float]]] = {}
    for setting, runs in results.seeds.items():
        minutes = fmean(results.finished[run]["training"]["seconds"] for run in runs) / 60
        chrf = results.mean(setting, results.main.name, "chrf")
        points.setdefault(getattr(setting, axis), []).append((minutes, chrf))
    return Plot(
        "score-by-minutes",
        "Score against training time",
        "A point for each setting. The minutes leave out any model that made its synthetic text.",
        "Minutes of training",
        f"chrF on {results.main.name}",
        [Series(name, [x for x, _ in xy], [y for _, y in xy]) for name, xy in points.items()],
        style="points",
    )
