"""The papers' tables and figures, from this project's results."""

from collections.abc import Iterator, Sequence

from hexapla.config.project import Project
from hexapla.evaluate.comparisons import Setting
from hexapla.evaluate.metrics import METRICS
from hexapla.evaluate.results import DirectionResults
from hexapla.report.blocks import Block, Plot, Series, Table, Value, marked, percent, plus_minus

INTRODUCTION = (
    "The tables and figures of Liu, Ryan and Hulden, “The Usefulness of Bibles in Low-Resource "
    "Machine Translation”, and of Wdowiak, “Sicilian Translator: A Recipe for Low-Resource NMT”, "
    "as far as this project's conditions allow. Scores are means over seeds."
)
_PAPER_METRICS = ("chrf", "word_bleu")
_SYNTHETIC = {"word_by_word": "word-by-word", "back_translation": "back-translated"}
_CURVES = 6

Lines = dict[str, list[tuple[float, Setting]]]


def blocks(project: Project, results: DirectionResults) -> Iterator[Block]:
    yield from _grids(results)
    for field, adjective in _SYNTHETIC.items():
        if lines := _along(project, results, field):
            yield from (_synthetic(results, lines, adjective, m) for m in _PAPER_METRICS)
    if lines := _along(project, results, "fraction"):
        yield from _learning_curve(results, lines)
    yield from _training_curves(results)


def _grids(results: DirectionResults) -> Iterator[Table]:
    """The Bible paper's Table 2."""
    set_name = results.main.name
    for recipe in dict.fromkeys(setting.recipe for setting in results.seeds):
        settings = [setting for setting in results.seeds if setting.recipe == recipe]
        if len(settings) == 1:
            continue
        columns = list(dict.fromkeys(setting.segmentation for setting in settings))
        for metric in _PAPER_METRICS:
            cells: dict[Setting, Value] = {s: results.mean(s, set_name, metric) for s in settings}
            if results.chosen_on:
                best = next(setting for setting in results.ranked() if setting in cells)
                cells[best] = marked(cells[best], "best")
            yield Table(
                f"grid-{recipe}-{metric}",
                f"Data mix by segmentation: {METRICS[metric]}",
                f"Recipe {recipe}, on {set_name}. Bold is the best of these on the dev set.",
                ("Data", *columns),
                [
                    [data, *(cells.get(Setting(column, data, recipe)) for column in columns)]
                    for data in dict.fromkeys(setting.data for setting in settings)
                ],
            )


def _along(project: Project, results: DirectionResults, field: str) -> Lines:
    """Runs of settings that differ only in one number of their data mix."""
    groups: dict[tuple[str, str, str], dict[float, Setting]] = {}
    for setting in results.seeds:
        mix = project.mix(setting.data)
        key = setting.segmentation, setting.recipe, mix.model_dump_json(exclude={field})
        groups.setdefault(key, {}).setdefault(getattr(mix, field), setting)
    runs = [sorted(group.items()) for group in groups.values() if len(group) > 1]
    # A run is named after its plainest mix: all of the text, or the least that is synthetic.
    labels = _labels([run[-1 if field == "fraction" else 0][1] for run in runs])
    return dict(zip(labels, runs, strict=True))


def _labels(settings: Sequence[Setting]) -> list[str]:
    """Names of settings without the parts that all share."""
    varying = [n for n, values in enumerate(zip(*settings, strict=True)) if len(set(values)) > 1]
    return ["/".join(setting[n] for n in varying) or str(setting) for setting in settings]


def _series(results: DirectionResults, lines: Lines, metric: str) -> list[Series]:
    estimates = results.main.settings.get(metric)
    return [
        Series(
            label,
            [x for x, _ in points],
            [results.mean(setting, results.main.name, metric) for _, setting in points],
            [estimates[setting].margin for _, setting in points] if estimates else None,
        )
        for label, points in lines.items()
    ]


def _ticks(lines: Lines) -> list[float]:
    return sorted({x for points in lines.values() for x, _ in points})


def _synthetic(results: DirectionResults, lines: Lines, adjective: str, metric: str) -> Plot:
    """The Bible paper's Figure 3."""
    return Plot(
        f"{adjective}-{metric}",
        f"Adding {adjective} text: {METRICS[metric]}",
        "At 1×, there is as much synthetic text as parallel text.",
        f"Amount of {adjective} text",
        f"{METRICS[metric]} on {results.main.name}",
        _series(results, lines, metric),
        x_ticks=_ticks(lines),
        x_tick_labels=[f"{x}×" for x in _ticks(lines)],
    )


def _learning_curve(results: DirectionResults, lines: Lines) -> Iterator[Block]:
    """The Sicilian paper's Table 2."""
    main, series = results.main, _series(results, lines, "chrf")
    label, x, y, _ = max(series, key=lambda line: line.y[-1])
    yield Plot(
        "learning-curve",
        "What more text would buy",
        f"Going from {x[-2]:.0%} to {x[-1]:.0%} of the parallel text changed the chrF of "
        f"{label} by {y[-1] - y[-2]:+z.1f}. A line that is still rising wants more text.",
        "Share of the parallel training text (%)",
        f"chrF on {main.name}",
        [line._replace(x=[100 * share for share in line.x]) for line in series],
    )
    yield Table(
        "learning-curve",
        "Scores by amount of text",
        f"On {main.name}. Each smaller share is part of the larger ones.",
        ("Setting", "Share", "Training pairs", "chrF", "chrF ±", "BLEU", "Lower-cased BLEU"),
        [
            [
                results.label(setting),
                percent(share),
                results.finished[results.seeds[setting][0]]["training"]["pairs"],
                results.mean(setting, main.name, "chrf"),
                plus_minus(main.settings["chrf"][setting].margin),
                results.mean(setting, main.name, "bleu"),
                results.mean(setting, main.name, "lowercase_bleu"),
            ]
            for points in lines.values()
            for share, setting in points
        ],
    )


def _training_curves(results: DirectionResults) -> Iterator[Plot]:
    settings = results.ranked()[:_CURVES]
    which = f"{len(settings)} of {len(results.seeds)} settings. " * (len(results.seeds) > _CURVES)
    for loss, text in (("train_loss", "training"), ("dev_loss", "dev")):
        series = []
        for setting in settings:
            curve = results.finished[results.seeds[setting][0]]["training"]["curve"]
            if len(points := [point for point in curve if loss in point]) > 1:
                minutes = [point["seconds"] / 60 for point in points]
                losses = [point[loss] for point in points]
                series.append(Series(results.label(setting), minutes, losses))
        if series:
            yield Plot(
                f"{text}-loss",
                f"Loss on the {text} text",
                f"{which}Lower is better, but only within one segmentation.",
                "Minutes of training",
                "Loss per piece",
                series,
                style="curves",
            )
