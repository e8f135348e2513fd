"""`hexapla serve`: a web translator, with LibreTranslate's API."""

from pathlib import Path
from typing import Annotated

import typer

from hexapla.cli.model_choice import (
    BeamOption,
    DeviceOption,
    ThreadsOption,
    choose_models,
    is_results,
)

app = typer.Typer(add_completion=False)


@app.command()
def serve(
    models: Annotated[
        list[Path],
        typer.Argument(
            help="Model folders, exported models, or a results folder, whose best are taken.",
            show_default=False,
        ),
    ],
    project: Annotated[
        Path | None,
        typer.Option(
            help="A config or results folder. Its sources marked `publish: true` are shown "
            "beside translations. By default, the results folder among the models."
        ),
    ] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 5000,
    root_path: Annotated[str, typer.Option(help="The sub-path that a proxy serves it under.")] = "",
    max_characters: Annotated[int, typer.Option(min=1, help="The most in one request.")] = 5000,
    beam: BeamOption = None,
    threads: ThreadsOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Serve a web translator."""
    from hexapla.decode.translator import Translator
    from hexapla.serve.app import create_app
    from hexapla.serve.listening import listen, run
    from hexapla.serve.reference import load_references
    from hexapla.serve.service import Service

    paths = [path for model in models for path in choose_models(model)]
    service = Service([Translator(path, threads=threads, device=device) for path in paths], beam)
    project = project or next(filter(is_results, models), None)
    references = load_references(project, service.directions) if project else {}
    root_path = f"/{root_path.strip('/')}".rstrip("/")
    web_app = create_app(service, references, max_characters, root_path)
    with listen(host, port) as listener:
        for direction in service.directions:
            path = paths[service.translators.index(service.translator(direction))]
            typer.echo(f"{direction}: {path}")
        name = f"[{host}]" if ":" in host else host
        typer.echo(f"Serving on http://{name}:{listener.getsockname()[1]}{root_path}/")
        run(web_app, listener)
