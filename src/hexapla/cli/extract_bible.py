"""`hexapla extract bible`: prints what is read from a Bible."""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Annotated, get_args

import typer

from hexapla.errors import HexaplaError, suggestion

_PLACES_SHOWN = 5


def bible(
    path: Annotated[Path, typer.Argument(help="The file, folder or zip.")],
    format: Annotated[str | None, typer.Option(help="Overrules the detected format.")] = None,
    versification: Annotated[str | None, typer.Option(help="Overrules the numbering.")] = None,
    column: Annotated[str | None, typer.Option(help="The heading of a table's verses.")] = None,
    titles: Annotated[bool, typer.Option("--titles", help="Print titles as verse 0.")] = False,
) -> None:
    """Print each verse after its reference, in English versification."""
    from hexapla.config.bibles import BibleFormat, BibleSource, VersificationName
    from hexapla.sources.bible.extract import read_bible
    from hexapla.text import normalise

    for value, choices in ((format, BibleFormat), (versification, VersificationName)):
        if value is not None and value not in get_args(choices):
            raise HexaplaError(f"'{value}' is not known. {suggestion(value, get_args(choices))}")
    options = {"format": format, "versification": versification, "column": column}
    source = BibleSource.model_validate(
        {"kind": "bible", "language": "und", "path": path} | options
    )
    verses, _, notes = read_bible(source, normalise)
    places = defaultdict(list)
    for note in notes:
        places[note.reason].append(note.place)
    for span, text in verses.items():
        if text and (span.last or titles):
            sys.stdout.write(f"{span}\t{text}\n")
        elif text:
            places["title, printed only with --titles"].append(str(span))
    if not any(verses.values()):
        print(f"{path} has no verse text.", file=sys.stderr)
    for reason, found in places.items():
        shown = ", ".join(found[:_PLACES_SHOWN]) + (", ..." if found[_PLACES_SHOWN:] else "")
        print(f"{reason}: {len(found):,} ({shown})", file=sys.stderr)
