"""`hexapla check`: shows what a config's data and conditions come to, before any training."""

import shlex
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)

_WIDTH_IN_A_PIPE = 160


@app.command()
def check(
    config: Annotated[Path, typer.Argument(help="The config to check.")] = Path("config.yaml"),
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Also write every table, unabridged, to this file."),
    ] = None,
) -> None:
    """Validate a config, read its sources, and list its conditions. No result is touched.

    Absent sources are fetched. Long listings are cut short, unless they go to --output.
    """
    from rich.console import Console

    from hexapla.config.bibles import BibleSource
    from hexapla.corpus.dry_build import build_data
    from hexapla.corpus.summary import summarise_data
    from hexapla.corpus.table_text import print_table, whole_tables
    from hexapla.draft.reading import read_books
    from hexapla.errors import error_in
    from hexapla.files import write_lines
    from hexapla.layout import Layout
    from hexapla.plan.checks import checked_project
    from hexapla.plan.overview import plan_tables

    project = checked_project([config])
    for path in (config, *(source.path for source in project.sources.values())):
        if output and output.resolve().is_relative_to(path.resolve()):
            raise error_in(output, f"the project reads {path}. Write the tables elsewhere.")
    console = Console(width=None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE)
    with tempfile.TemporaryDirectory(prefix="hexapla-check-") as folder:
        layout = Layout(Path(folder))
        with Console(stderr=True).status("") as status:
            build_data(project, layout, status.update)
            tables = summarise_data(project, layout).tables
        for table in tables:
            print_table(table, console)
        try:
            for table in plan_tables(project, layout):
                print_table(table, console)
                tables.append(table)
        finally:
            # If a mix lacks text, the data's tables show why.
            if output:
                write_lines(output, whole_tables(tables))
    for request in project.drafts.values():
        if request.books:
            # A run would miss a book only after all its trainings.
            read_books(project.sources_of(BibleSource)[request.source], request.books)
    print(f"{config} is ready: hexapla run {shlex.quote(str(config))}")
