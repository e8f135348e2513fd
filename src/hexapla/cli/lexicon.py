"""`hexapla lexicon`: the translations that word alignment finds in a project's verses."""

import csv
import sys
from pathlib import Path
from typing import Annotated

import typer

from hexapla.direction import Direction
from hexapla.errors import error_in

app = typer.Typer(add_completion=False)


@app.command()
def lexicon(
    results: Annotated[Path, typer.Argument(help="A project's results folder.")],
    direction: Annotated[str, typer.Argument(help="The headwords' language first, as in swh-eng.")],
) -> None:
    """Print a lexicon induced from the training text, as a tab-separated table."""
    from hexapla.augment.lexicon import Lexicon
    from hexapla.corpus.examples import read_set
    from hexapla.layout import TRAIN, Layout

    layout, way = Layout(results), Direction.parse(direction)
    if not layout.references(way, TRAIN).is_file():
        raise error_in(results, f"has no corpus for {way}. Run the workflow on that pair first.")
    examples = read_set(layout, way, TRAIN)
    table = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    table.writerow([*way, "times aligned", "occurrences", "first seen"])
    # A word starts with a letter or digit, so no spreadsheet takes a cell for a formula.
    for entry in Lexicon([(example.first, example.second) for example in examples]).entries():
        table.writerow([*entry[:-1], examples[entry.example].place])
