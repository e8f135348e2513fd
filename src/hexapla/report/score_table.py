"""scores.tsv: a row for each finished condition and each of its sets."""

from collections.abc import Mapping
from pathlib import Path

from hexapla.evaluate.metrics import METRICS
from hexapla.evaluate.scores import Scores
from hexapla.files import write_rows
from hexapla.layout import Condition

COLUMNS = (
    "condition",
    "testset",
    "role",
    *METRICS,
    "train_seconds",
    "sentences",
    *Condition._fields,
    "best",
    "chosen_on",
    "zero_shot",
    "off_target",
    "pivoted_chrf",
    "pivoted_bleu",
)


def write_score_table(
    path: Path, finished: Mapping[Condition, Scores], best: Mapping[Condition, str | None]
) -> None:
    """`best` has the best condition of each direction, and the dev set that chose it."""
    rows = [COLUMNS]
    for condition, scores in finished.items():
        for name, found in scores["sets"].items():
            values = {
                **found,
                **{f"pivoted_{key}": value for key, value in found.get("pivoted", {}).items()},
                **condition._asdict(),
                "condition": condition,
                "testset": name,
                "train_seconds": float(scores["training"]["seconds"]),
                "best": condition in best,
                "chosen_on": best.get(condition) or "",
                "zero_shot": scores["zero_shot"],
            }
            rows.append(tuple(_cell(values.get(column, "")) for column in COLUMNS))
    write_rows(path, rows)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.4f}" if isinstance(value, float) else str(value)
