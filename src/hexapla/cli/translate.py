"""`hexapla translate`: lines of text in, their translations out."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, tee
from pathlib import Path
from typing import Annotated

import typer

from hexapla.cli.model_choice import (
    BeamOption,
    DeviceOption,
    FromOption,
    ModelArgument,
    ThreadsOption,
    ToOption,
    choose_model,
)
from hexapla.cli.standard_input import input_lines
from hexapla.decode.streams import bursts
from hexapla.decode.translation import Translation
from hexapla.errors import error_in
from hexapla.files import write_lines
from hexapla.sources.reading import UserFile, files_under

app = typer.Typer(add_completion=False)


@app.command()
def translate(
    model: ModelArgument,
    files: Annotated[
        list[Path] | None, typer.Argument(help="UTF-8 text. By default, standard input.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
    source: FromOption = None,
    to: ToOption = None,
    n_best: Annotated[
        int | None,
        typer.Option(help="Give up to this many translations a line: number, score and text."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Write a JSON object for each line, with scores.")
    ] = False,
    beam: BeamOption = None,
    threads: ThreadsOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Translate text, line for line."""
    from hexapla.decode.translator import Translator

    files = [] if not files or files == [Path("-")] else files
    inputs = [file for path in files for file in files_under(path)]
    if output and output.exists() and not output.is_file():
        raise error_in(output, "is not a plain file. Name one, or leave out --output.")
    if output and output.exists() and any(output.samefile(file.path) for file in inputs):
        raise error_in(output, "is also an input. Write the translation to another file.")
    translator = Translator(choose_model(model, source, to), threads=threads, device=device)
    source, to = translator.direction(source, to)
    on_disk = bool(inputs) and all(file.path.is_file() for file in inputs)
    lines = (
        chain.from_iterable(file.lines() for file in inputs)
        if inputs
        else _standard_input(sys.stdin)
    )
    runs = [lines] if on_disk else bursts(lines)

    def scored(run: Iterator[str]) -> Iterator[tuple[str, list[Translation]]]:
        run, copy = tee(run)
        count = 1 if n_best is None else n_best
        found = translator.alternatives(run, count, source=source, to=to, beam=beam)
        return ((next(copy), translations) for translations in found)

    results: Iterable[str]
    if as_json or n_best is not None:
        numbered = enumerate(chain.from_iterable(map(scored, runs)), 1)
        write = _as_json if as_json else _as_rows
        results = (write(number, *result) for number, result in numbered)
    else:
        results = chain.from_iterable(
            translator.translate(run, source=source, to=to, beam=beam) for run in runs
        )
    terminal_in_use = (not output and sys.stdout.isatty()) or (not inputs and sys.stdin.isatty())
    if sys.stderr.isatty() and not terminal_in_use:
        results = _with_progress(results, inputs if on_disk else [])
    if output:
        write_lines(output.resolve(), results)
    else:
        for result in results:
            print(result, flush=True)


def _standard_input(held_open: object) -> Iterator[str]:
    """Python aborts if, on Ctrl-C, it closes the stream while the reading thread waits on it."""
    yield from input_lines()


def _as_json(number: int, line: str, translations: list[Translation]) -> str:
    best, *others = ({"text": t.text, "score": round(t.score, 4)} for t in translations)
    record = {"line": number, "source": line, **best, "alternatives": others}
    return json.dumps(record, ensure_ascii=False)


def _as_rows(number: int, line: str, translations: list[Translation]) -> str:
    return "\n".join(f"{number}\t{t.score:.4f}\t{t.text}" for t in translations)


def _with_progress(results: Iterable[str], countable: list[UserFile]) -> Iterator[str]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    total = sum(1 for file in countable for _ in file.lines()) or None
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
        task = progress.add_task("Translating", total=total)
        for result in results:
            yield result
            progress.advance(task)
