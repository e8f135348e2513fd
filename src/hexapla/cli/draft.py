"""`hexapla draft`: Bible books in, USFM drafts and their review pages out."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hexapla.cli.model_choice import (
    BeamOption,
    DeviceOption,
    FromOption,
    ModelArgument,
    ThreadsOption,
    ToOption,
    choose_model,
    is_results,
)
from hexapla.errors import HexaplaError, error_in, suggestion
from hexapla.files import write_text

if TYPE_CHECKING:
    from hexapla.sources.bible.versification import Versification

app = typer.Typer(add_completion=False)


@app.command()
def draft(
    model: ModelArgument,
    bible: Annotated[
        Path, typer.Argument(help="The source: a file, a folder, a zip or a Paratext project.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write into.")],
    books: Annotated[
        list[str] | None, typer.Option(help="Such as RUT,JON. By default, every book.")
    ] = None,
    more_books: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    versification: Annotated[
        str | None,
        typer.Option(
            help="How to number the draft: a name such as original, or the path of a Bible to "
            "follow. By default, as the target Bible of a results folder, or else as the source."
        ),
    ] = None,
    source: FromOption = None,
    to: ToOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace drafts that exist.")] = False,
    beam: BeamOption = None,
    threads: ThreadsOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Draft Bible books as USFM, each with a page for reviewing it."""
    from hexapla.config.bibles import BibleSource
    from hexapla.decode.translator import Translator
    from hexapla.draft.drafting import describe_numbering, draft_books, draft_paths
    from hexapla.draft.reading import book_codes, read_books
    from hexapla.draft.translating import Drafter

    # `more_books` lets `--books RUT JON` mean what it says.
    if more_books and not books:
        raise HexaplaError(f"Give one Bible, not also '{more_books[0]}'. Name books with --books.")
    names = ",".join([*(books or []), *(more_books or [])]).split(",")
    codes = book_codes(filter(None, map(str.strip, names)))
    translator = Translator(choose_model(model, source, to), threads=threads, device=device)
    direction = translator.direction(source, to)
    original = BibleSource(kind="bible", language=direction.source, path=bible)
    found = read_books(original, codes)
    numbering = _versification(versification, model, direction.target)
    if output.exists() and not output.is_dir():
        raise error_in(output, "is a file. Name a folder with --output.")
    if output.resolve().is_relative_to(bible.resolve()) or any(
        draft_paths(output, book.code)[0].resolve() == bible.resolve() for book in found
    ):
        raise error_in(output, "the drafts would be mixed with their source. Name another folder.")
    if not force:
        _refuse_existing(path for book in found for path in draft_paths(output, book.code))
    typer.echo(f"Drafting {direction}, in {describe_numbering(numbering)}.", err=True)
    for made in draft_books(Drafter(translator, direction, beam), original, found, numbering):
        usfm, page = paths = draft_paths(output, made.book)
        if not force:
            _refuse_existing(paths)
        write_text(usfm, made.usfm)
        write_text(page, made.page)
        typer.echo("\n  ".join([f"Wrote {usfm} and {page}.", *made.remarks]))


def _refuse_existing(paths: Iterable[Path]) -> None:
    if existing := next(filter(Path.exists, paths), None):
        raise error_in(existing, "exists already. Add --force, or name another --output folder.")


def _versification(wanted: str | None, model: Path, language: str) -> "Versification | None":
    from hexapla.config.bibles import BibleSource
    from hexapla.config.load import load_project
    from hexapla.corpus.editions import scored_editions
    from hexapla.draft.renumbering import versification_of
    from hexapla.layout import Layout
    from hexapla.sources.bible.versification import VERSIFICATIONS, versification_named

    if wanted is None:
        if not is_results(model):
            return None
        project = load_project(Layout(model).resolved_config)
        name = scored_editions(project).get(language)
        if name is None:
            return None
        target = project.sources_of(BibleSource)[name]
        if not target.path.exists():
            raise error_in(
                target.path,
                "the target Bible, whose numbering the draft follows, is not here. Run this in "
                "the project's folder, or give --versification.",
            )
        return versification_of(target)
    if wanted in VERSIFICATIONS:
        return versification_named(wanted)
    if not Path(wanted).exists():
        hint = suggestion(wanted, VERSIFICATIONS)
        raise HexaplaError(f"'{wanted}' is neither a versification nor a Bible's path. {hint}")
    return versification_of(BibleSource(kind="bible", language=language, path=Path(wanted)))
