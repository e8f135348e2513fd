"""Fills the tables of docs/results.md from the runs of examples/results/.

    python -m benchmarks.results results

Each table's place in the page is a comment that says what goes there:

    <!-- results-swahili swh-eng bpe-8k/base syl/base -->

The first setting is the baseline, and the others are given as differences from it.
"""

import argparse
import re
import sys
from pathlib import Path

from hexapla.config.load import load_project
from hexapla.direction import Direction
from hexapla.errors import HexaplaError, error_in
from hexapla.evaluate.bootstrap import resampled_scores, resamples_needed
from hexapla.evaluate.comparisons import Estimate, Setting, Verdict, compare
from hexapla.evaluate.metrics import corpus_score
from hexapla.evaluate.scores import current_scores, read_statistics
from hexapla.files import write_text
from hexapla.layout import TEST, TEST_BOOKS, Condition, Layout, grid

PAGE = Path(__file__).parents[1] / "docs" / "results.md"
COLUMNS = {
    "test verses": (TEST, "chrf"),
    "test books": (TEST_BOOKS, "chrf"),
    "FLORES": ("flores", "chrf"),
    "word BLEU, test verses": (TEST, "word_bleu"),
}
_TABLE = re.compile(r"^<!-- (\S+) (\S+) (.+) -->\n(?:\|.*\n)*", re.MULTILINE)


def filled_page(page: str, results: Path) -> str:
    def filled(place: re.Match[str]) -> str:
        layout, direction = Layout(results / place[1]), Direction.parse(place[2])
        rows = table(layout, direction, place[3].split())
        return place[0].partition("\n")[0] + "".join(f"\n| {' | '.join(r)} |" for r in rows) + "\n"

    return _TABLE.sub(filled, page)


def table(layout: Layout, direction: Direction, names: list[str]) -> list[list[str]]:
    project = load_project(layout.resolved_config)
    in_grid = {f"{c.segmentation}/{c.data}": c for c in grid(project) if c.direction == direction}
    seconds = []
    for name in names:
        scores = current_scores(project, layout, in_grid[name]) if name in in_grid else None
        if scores is None:
            raise error_in(layout.root, f"has no scores for {direction}/{name}. Run it first.")
        seconds.append(f"{scores['training']['seconds']:.0f}")
    conditions = [in_grid[name] for name in names]
    cells = [column(layout, conditions, *measure) for measure in COLUMNS.values()]
    return [
        [str(direction), *COLUMNS, "training, s"],
        ["---", *["---:"] * (len(COLUMNS) + 1)],
        *map(list, zip([f"`{name}`" for name in names], *cells, seconds, strict=True)),
    ]


def column(layout: Layout, conditions: list[Condition], set_name: str, metric: str) -> list[str]:
    counts = [read_statistics(layout, c, set_name, [metric], False)[metric] for c in conditions]
    resampled = resampled_scores([(metric, each) for each in counts], resamples_needed(len(counts)))
    estimates = {
        Setting.of(condition): Estimate([corpus_score(metric, whole)], draws)
        for condition, whole, draws in zip(conditions, counts, resampled, strict=True)
    }
    baseline, *others = estimates
    cells = [f"{estimates[baseline].score:.1f} ± {estimates[baseline].margin:.1f}"]
    for found in compare(estimates, [(other, baseline) for other in others]):
        cell = f"{found.difference:+.1f} ± {found.margin:.1f}".replace("-", "\N{MINUS SIGN}")
        cells.append(cell if found.verdict == Verdict.SAME else f"**{cell}**")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("results", type=Path, help="the folder that holds each project's results")
    write_text(PAGE, filled_page(PAGE.read_text(encoding="utf-8"), parser.parse_args().results))


if __name__ == "__main__":
    try:
        main()
    except HexaplaError as error:
        sys.exit(str(error))
