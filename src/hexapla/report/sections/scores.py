"""Every score with its interval, the tests between settings, and the floors."""

from collections.abc import Iterator

from hexapla.evaluate.comparisons import SIGNIFICANCE, Verdict, seed_spread
from hexapla.evaluate.results import TESTED_METRICS, DirectionResults, Pivoted, SetResults, System
from hexapla.report.blocks import (
    Block,
    Cell,
    Mark,
    Table,
    Value,
    marked,
    percent,
    plus_minus,
)
from hexapla.report.sections.overview import ranking, score_by_minutes

INTRODUCTION = (
    "chrF measures how many runs of characters a translation shares with the reference, and BLEU "
    "how many runs of words. Both go from 0 to 100. chrF gives credit for a partly right word, so "
    "it decides here. ± is the 95% interval: how far the score might move on other sentences of "
    "the same kind. A setting is a condition with its seeds taken together."
)
_SCORE_COLUMNS = ("chrF", "chrF ±", "BLEU", "BLEU ±")
_MARKS: dict[Verdict, Mark] = {Verdict.BETTER: "better", Verdict.WORSE: "worse"}


def blocks(results: DirectionResults) -> Iterator[Block]:
    if len(results.seeds) > 1:
        yield ranking(results)
        yield score_by_minutes(results)
    yield _conditions(results)
    yield _comparisons(results)
    yield _seeds(results)
    yield _multilingual(results)
    yield _floors(results)


def _with_intervals(found: SetResults, system: System) -> list[Value]:
    estimates = (found.estimates[metric][system] for metric in TESTED_METRICS)
    return [cell for e in estimates for cell in (e.score, plus_minus(e.margin))]


def _sets(results: DirectionResults) -> list[SetResults]:
    return list(({found.name: found for found in results.reported} | results.sets).values())


def _conditions(results: DirectionResults) -> Table:
    return Table(
        "scores",
        "All conditions",
        "In order of their dev scores, with the chosen one in bold. Names leave out the parts "
        "that all share. Word BLEU splits off all punctuation, as the papers do.",
        ("Condition", "Set", *_SCORE_COLUMNS, "Word BLEU", "Lower-cased BLEU", "Training minutes"),
        [
            [
                marked(results.label(condition), "best" if condition == results.best else ""),
                found.name,
                *_with_intervals(found, condition),
                scores["sets"][found.name]["word_bleu"],
                scores["sets"][found.name]["lowercase_bleu"],
                scores["training"]["seconds"] / 60,
            ]
            for found in _sets(results)
            for condition, scores in results.ranked_conditions().items()
        ],
    )


def _comparisons(results: DirectionResults) -> Table:
    def p(value: float) -> Cell:
        return Cell(value, "<0.001" if round(value, 3) == 0 else f"{value:.3f}")

    rows: list[list[Value]] = [
        [
            results.label(chrf.setting),
            results.label(chrf.baseline),
            found.name,
            marked(str(chrf.verdict), _MARKS.get(chrf.verdict, "")),
            Cell(chrf.difference, f"{chrf.difference:+z.2f}"),
            Cell(chrf.margin, f"±{chrf.margin:.2f}"),
            p(chrf.p_value),
            p(chrf.corrected_p_value),
            Cell(bleu.difference, f"{bleu.difference:+z.2f}", _MARKS.get(bleu.verdict, "")),
            p(bleu.p_value),
            p(bleu.corrected_p_value),
        ]
        for found in _sets(results)
        for chrf, bleu in zip(found.comparisons["chrf"], found.comparisons["bleu"], strict=True)
    ]
    return Table(
        "comparisons",
        "Is the difference real?",
        "Each setting against a baseline that is otherwise the same, by a paired bootstrap test "
        f"with {results.main.resamples:,} resamples. p is sacreBLEU's. The verdict needs a chrF "
        f"p under {SIGNIFICANCE} after doubling it and correcting for the number of comparisons "
        f"on each set ({len(results.main.comparisons['chrf'])}) by Holm's method.",
        (
            *("Setting", "Baseline", "Set", "Verdict"),
            *("chrF change", "chrF ±", "chrF p", "chrF p, corrected"),
            *("BLEU change", "BLEU p", "BLEU p, corrected"),
        ),
        rows,
    )


def _seeds(results: DirectionResults) -> Table:
    rows = []
    for found in _sets(results):
        for setting, runs in results.seeds.items():
            if len(runs) > 1:
                row: list[Value] = [results.label(setting), found.name, len(runs)]
                for metric in TESTED_METRICS:
                    estimate = found.settings[metric][setting]
                    spread = seed_spread([estimate])
                    row += [estimate.score, Cell(spread, f"{spread:.2f}")]
                rows.append(row)
    return Table(
        "seeds",
        "Mean and spread over seeds",
        "The spread is the standard deviation. A difference that luck in seeds could explain, by "
        "Student's t-test, is never called better or worse.",
        ("Setting", "Set", "Seeds", "chrF", "chrF spread", "BLEU", "BLEU spread"),
        rows,
    )


def _multilingual(results: DirectionResults) -> Table:
    rows = []
    for found in results.reported:
        for condition, scores in results.finished.items():
            direct = scores["sets"][found.name]
            route = "direct, zero-shot" if scores["zero_shot"] else "direct"
            routes: list[tuple[str, System, dict]] = [(route, condition, direct)]
            if "pivoted" in direct:
                routes.append(("through a pivot", Pivoted(condition), direct["pivoted"]))
            if "off_target" in direct or scores["zero_shot"]:
                rows += [
                    [
                        *(results.label(condition), found.name, name),
                        *_with_intervals(found, system),
                        percent(measured.get("off_target")),
                        percent(measured.get("references_off_target")),
                    ]
                    for name, system, measured in routes
                ]
    return Table(
        "multilingual",
        "Multilingual models",
        "A zero-shot direction is one that the model never trained on. An identifier that learnt "
        "from this project's training text names the language of each line. Its rate on the "
        "references shows how often it is wrong itself.",
        ("Condition", "Set", "Route", *_SCORE_COLUMNS, "Wrong language", "Same, in references"),
        rows,
    )


def _floors(results: DirectionResults) -> Table:
    rows: list[list[Value]] = []
    for found in results.reported:
        systems: dict[str, System] = {results.label(results.featured): results.featured}
        for name, system in (systems | {floor: floor for floor in found.floors}).items():
            label = marked(name, "best" if system == results.best else "")
            rows.append([label, found.name, *_with_intervals(found, system)])
    return Table(
        "floors",
        "What needs no model",
        "The nearest training sentence is the one with the most rare words in common. Its "
        "translation scores well where passages repeat, as in the Gospels. A model has learnt "
        "only what it scores above these floors.",
        ("Method", "Set", *_SCORE_COLUMNS),
        rows,
    )
