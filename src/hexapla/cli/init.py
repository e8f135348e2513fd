"""`hexapla init`: writes a config from the files that it is given."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from hexapla.errors import HexaplaError, error_in

app = typer.Typer(add_completion=False)


def _for_a_path(value: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=f"PATH={value}", help=help)


@app.command()
def init(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Bibles, dictionaries and texts: a file, folder or zip for each."),
    ] = None,
    language: Annotated[
        list[str] | None,
        _for_a_path("CODES", "A source's languages: swh, or swh,eng.", "--language", "-l"),
    ] = None,
    kind: Annotated[
        list[str] | None,
        _for_a_path("KIND", "bible, dictionary, parallel, testset, text or wordlist.", "--kind"),
    ] = None,
    setting: Annotated[
        list[str] | None, _for_a_path("SETTING", "A setting, such as 'column: text'.", "--set")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The project's name. By default, its first direction.")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The config to write.")] = Path(
        "config.yaml"
    ),
    force: Annotated[bool, typer.Option("--force", help="Overwrite the config.")] = False,
) -> None:
    """Write a commented config for your files. With no files, write a template."""
    from hexapla.files import write_text
    from hexapla.scaffold.config_text import PLACEHOLDERS, config_text
    from hexapla.scaffold.survey import Hints, survey

    if output.exists() and not force:
        raise error_in(output, "it exists already. Add --force, or name another with --output.")
    if not paths and (language or kind or setting):
        raise HexaplaError("--language, --kind and --set describe files. Name the files too.")
    hints = Hints(kind or (), language or (), setting or ())
    drafts = survey(paths, hints, typer.prompt if sys.stdin.isatty() else None) if paths else []
    write_text(output, config_text(drafts if paths else PLACEHOLDERS, name))
    for draft in drafts:
        print(f"{draft.path}: {draft.kind} in {', '.join(draft.languages)} ({draft.evidence})")
    todo = "" if paths else "put your own paths and languages into it, then "
    print(f"Wrote {output}. Next, {todo}run: hexapla check {shlex.quote(str(output))}")
