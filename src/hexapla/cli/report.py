"""`hexapla report`: reports on the conditions that have finished so far."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def report(
    config: Annotated[Path, typer.Argument(help="The project's config.")] = Path("config.yaml"),
) -> None:
    """Write the report from the conditions that have finished, even during a run."""
    from hexapla.config.load import load_project
    from hexapla.layout import Layout
    from hexapla.plan.summary import report_so_far

    project = load_project(config)
    report_so_far(project, Layout.of(project))
