"""`hexapla status`: shows each condition and draft as done, running, failed or waiting."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def status(
    config: Annotated[Path, typer.Argument(help="The project's config.")] = Path("config.yaml"),
) -> None:
    """Show each condition and draft as done, running, failed or waiting."""
    from hexapla.config.load import load_project
    from hexapla.plan.status import Standing

    standing = Standing.of_project(load_project(config))
    found = {str(condition): each for condition, each in standing.conditions().items()}
    found |= {f"draft {name}": each for name, each in standing.drafts().items()}
    for name, (state, log, cause) in found.items():
        print(f"{state:8} {name}")
        if cause:
            print(f"{'':8}   Cause: {cause}")
        if log:
            print(f"{'':8}   Log: {log}")
    counts = Counter(each.state for each in found.values())
    print(", ".join(f"{count} {state}" for state, count in sorted(counts.items())))
