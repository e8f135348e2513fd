"""`hexapla status`: shows each condition as done, running, failed or waiting."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def status(
    config: Annotated[Path, typer.Argument(help="The project's config.")] = Path("config.yaml"),
) -> None:
    """Show each condition as done, running, failed or waiting."""
    from hexapla.config.load import load_project
    from hexapla.plan.summary import statuses

    found = statuses(load_project(config))
    for condition, (state, log, cause) in found.items():
        print(f"{state:8} {condition}")
        if cause:
            print(f"{'':8}   Cause: {cause}")
        if log:
            print(f"{'':8}   Log: {log}")
    counts = Counter(each.state for each in found.values())
    print(", ".join(f"{count} {state}" for state, count in sorted(counts.items())))
