"""`hexapla init`: writes a config from the files that it is given."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from hexapla.errors import HexaplaError, error_in

app = typer.Typer(add_completion=False)

_LANGUAGE_HELP = "A source's languages: swh, or swh,eng with a dictionary's headwords first."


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
        _for_a_path("CODES", _LANGUAGE_HELP, "--language", "-l"),
    ] = None,
    kind: Annotated[
        list[str] | None,
        _for_a_path("KIND", "bible, dictionary, parallel, testset, text or wordlist.", "--kind"),
    ] = None,
    setting: Annotated[
        list[str] | None, _for_a_path("SETTING", "A setting, such as 'column: text'.", "--set")
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="CODE",
            help="The language to translate into. By default English, or else the last one given.",
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The project's name. By default, its first direction.")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The config to write.")] = Path(
        "config.yaml"
    ),
    force: Annotated[bool, typer.Option("--force", help="Overwrite the config.")] = False,
) -> None:
    """Write a commented config for your files. With no files, write a template.

    With one path, PATH= can be left out of the options.
    """
    from hexapla.files import write_text
    from hexapla.scaffold.config_text import PLACEHOLDERS, config_text, remarks
    from hexapla.scaffold.survey import Hints, survey

    if output.exists() and not force:
        raise error_in(output, "it exists already. Add --force, or name another with --output.")
    if not paths and (language or kind or setting or to):
        raise HexaplaError("--language, --kind, --set and --to need files. Name the files too.")
    hints = Hints(kind or (), language or (), setting or ())
    drafts = survey(paths, hints, typer.prompt if sys.stdin.isatty() else None) if paths else []
    write_text(output, config_text(drafts if paths else PLACEHOLDERS, name, to))
    for draft in drafts:
        print(f"{draft.path}: {draft.kind} in {', '.join(draft.languages)} ({draft.evidence})")
    advice = remarks(drafts, to) if paths else ["Put your own paths and languages into it."]
    print(f"Wrote {output}.", "\n".join(advice))
    print(f"Next: hexapla check {shlex.quote(str(output))}")
