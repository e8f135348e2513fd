"""`hexapla extract`: prints what Hexapla reads from a file."""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import typer

from hexapla.errors import HexaplaError

app = typer.Typer(
    add_completion=False, no_args_is_help=True, help="Print what Hexapla reads from your files."
)

SourcePath = Annotated[Path, typer.Argument(help="A file, folder or zip.")]
Format = Annotated[str | None, typer.Option(help="Overrules the format that the content suggests.")]
Files = Annotated[
    list[str] | None, typer.Option(help="A pattern for the files of a folder to read.")
]
_UNNAMED_LANGUAGES = ["und_headwords", "und_glosses"]
_PLACES_SHOWN = 5


def _pair(help: str) -> Any:
    return typer.Option(help=help, metavar="FIRST,SECOND")


@app.command()
def bible(
    path: SourcePath,
    format: Format = None,
    versification: Annotated[str | None, typer.Option(help="Overrules the numbering.")] = None,
    column: Annotated[str | None, typer.Option(help="The heading of a table's verses.")] = None,
    titles: Annotated[bool, typer.Option("--titles", help="Print titles as verse 0.")] = False,
) -> None:
    """Print each verse after its reference, in English versification."""
    from hexapla.config.bibles import BibleSource
    from hexapla.sources.bible.extract import read_bible
    from hexapla.text import normalise

    options = {"format": format, "versification": versification, "column": column}
    source = _source(BibleSource, kind="bible", path=path, language="und", **options)
    verses, _, notes = read_bible(source, normalise)
    places = defaultdict(list)
    for note in notes:
        places[note.reason].append(note.place)
    for span, verse in verses.items():
        if verse and (span.last or titles):
            sys.stdout.write(f"{span}\t{verse}\n")
        elif verse:
            places["title, printed only with --titles"].append(str(span))
    if not any(verses.values()):
        print(f"{path} has no verse text.", file=sys.stderr)
    for reason, found in places.items():
        shown = ", ".join(found[:_PLACES_SHOWN]) + (", ..." if found[_PLACES_SHOWN:] else "")
        print(f"{reason}: {len(found):,} ({shown})", file=sys.stderr)


@app.command()
def dictionary(
    path: SourcePath,
    languages: Annotated[str | None, _pair("The languages to print, such as swh,eng.")] = None,
    tags: Annotated[str | None, _pair("The file's own tags for them, such as qaa,en.")] = None,
    columns: Annotated[str | None, _pair("The headings or numbers of a table's words.")] = None,
    example_columns: Annotated[str | None, _pair("Those of its examples.")] = None,
    marker: Annotated[
        list[str] | None,
        typer.Option(help="A Toolbox marker: headword=, gloss=, example= or translation=."),
    ] = None,
    format: Format = None,
    files: Files = None,
    max_gloss_words: Annotated[int | None, typer.Option(help="Drops longer glosses.")] = None,
) -> None:
    """Print `word` or `example`, the source and the target, with tabs between."""
    from hexapla.config.sources import DictionarySource

    codes = _two("--languages", languages) or _UNNAMED_LANGUAGES
    markers: dict[str, list[str]] = {}
    for setting in marker or []:
        role, _, name = setting.partition("=")
        markers.setdefault(role, []).append(name)

    def by_language(option: str, value: str | None) -> dict[str, str | int]:
        return dict(zip(codes, map(_column, _two(option, value)), strict=False))

    _print(
        DictionarySource,
        kind="dictionary",
        path=path,
        languages=codes,
        tags=by_language("--tags", tags),
        columns=by_language("--columns", columns),
        example_columns=by_language("--example-columns", example_columns),
        markers=markers,
        format=format,
        files=files,
        max_gloss_words=max_gloss_words,
    )


@app.command()
def text(
    path: SourcePath,
    column: Annotated[str | None, typer.Option(help="A table's heading or number.")] = None,
    layout: Annotated[
        str | None, typer.Option(help="What lines hold: sentences, paragraphs or wrapped.")
    ] = None,
    max_words: Annotated[int | None, typer.Option(help="Drops longer sentences.")] = None,
    format: Format = None,
    files: Files = None,
) -> None:
    """Print each distinct sentence on a line of its own."""
    from hexapla.config.sources import TextSource

    _print(
        TextSource,
        kind="text",
        path=path,
        language="und",
        column=column and _column(column),
        layout=layout,
        max_words=max_words,
        format=format,
        files=files,
    )


def _two(option: str, value: str | None) -> list[str]:
    parts = [part.strip() for part in value.split(",")] if value else []
    if len(parts) not in (0, 2):
        raise HexaplaError(f"{option} takes two values with a comma between, not '{value}'.")
    return parts


def _column(value: str) -> str | int:
    return int(value) if value.isdecimal() else value


def _source(model: Any, **settings: object) -> Any:
    """The source that the options describe. One that was not given keeps its default."""
    from pydantic import ValidationError

    from hexapla.config.mistakes import explained

    try:
        return model(**{key: value for key, value in settings.items() if value is not None})
    except ValidationError as error:
        place, cause = explained(error)
        option = "".join(f"--{name}: ".replace("_", "-") for name in place[:1])
        raise HexaplaError(option + cause) from None


def _print(model: Any, **settings: object) -> None:
    from hexapla.sources.extract import source_rows
    from hexapla.sources.notebook import Notebook

    source = _source(model, **settings)
    notebook = Notebook()
    sys.stdout.writelines("\t".join(row) + "\n" for row in source_rows(source, {}, notebook))
    if dropped := notebook.summary():
        print(f"Dropped: {dropped}.", file=sys.stderr)
