"""The table of scores that ends a run."""

import shlex

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from hexapla.files import read_rows
from hexapla.layout import TEST, Layout


def print_scores(layout: Layout) -> None:
    """Prints the test scores (or dev scores, for a condition with no test set) and what to do."""
    header, *lines = read_rows(layout.score_table)
    rows = [dict(zip(header, line, strict=True)) for line in lines]
    tested = {row["condition"] for row in rows if row["role"] == TEST}
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in ("Condition", "Set"):
        table.add_column(name, overflow="fold")
    for name in ("chrF", "BLEU", "Minutes"):
        table.add_column(name, justify="right", no_wrap=True)
    for row in rows:
        if row["role"] == TEST or row["condition"] not in tested:
            numbers = float(row["chrf"]), float(row["bleu"]), float(row["train_seconds"]) / 60
            cells = row["condition"], row["testset"], *(f"{number:.1f}" for number in numbers)
            table.add_row(*map(Text, cells), style="bold" if row["best"] == "yes" else None)

    console = Console(markup=False, highlight=False, emoji=False)
    console.print(table if rows else "No condition has finished yet.")
    console.print()
    best = {row["direction"]: row for row in rows if row["best"] == "yes"}
    for direction, row in best.items():
        how = f", chosen on {row['chosen_on']}" if row["chosen_on"] else ""
        console.print(f"Best for {direction}{how}: {row['condition']}", soft_wrap=True)
        console.print(f"  {translate_command(layout, row['condition'])}", soft_wrap=True)
    console.print(f"Report: {layout.report}", soft_wrap=True)


def translate_command(layout: Layout, condition: str) -> str:
    return f"hexapla translate {shlex.quote(str(layout.model(condition)))} < input.txt"
