"""`hexapla export`: a model and its card, in one file."""

from pathlib import Path
from typing import Annotated

import typer

from hexapla.cli.model_choice import FromOption, ModelArgument, ToOption, choose_model
from hexapla.errors import error_in

app = typer.Typer(add_completion=False)


@app.command()
def export(
    model: ModelArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file to write. By default, DIRECTION.hexapla."),
    ] = None,
    source: FromOption = None,
    to: ToOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Pack a model into one file, with a model card and no corpus text."""
    from hexapla.decode.translator import Translator
    from hexapla.model.archive import SUFFIX, model_folder, write_archive
    from hexapla.report.model_card import model_card

    with model_folder(choose_model(model, source, to)) as folder:
        # Loading proves the model whole before it is passed on.
        translator = Translator(folder, threads=1, device="cpu")
        direction = translator.direction(source, to)
        output = output or Path(f"{direction}{SUFFIX}")
        if output.exists() and not (force and output.is_file()):
            remedy = "Add --force, or name another" if output.is_file() else "Name a file"
            raise error_in(output, f"exists already. {remedy} with --output.")
        write_archive(folder, model_card(folder, direction), output.resolve(), direction)
    typer.echo(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB).")
