"""`hexapla segment`."""

import re
from collections.abc import Iterable
from itertools import chain, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hexapla.cli.standard_input import input_lines
from hexapla.direction import LANGUAGE_CODE
from hexapla.errors import HexaplaError
from hexapla.segment import marks
from hexapla.segment.segmenter import Segmenter
from hexapla.sources.selection import data_files

if TYPE_CHECKING:
    from hexapla.config.languages import Language

app = typer.Typer(add_completion=False)


@app.command()
def segment(
    scheme: Annotated[str | None, typer.Option(help="tok, syl, char or bpe-<n>.")] = None,
    language: Annotated[str | None, typer.Option(help="The text's language, such as eus.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Join pieces back into text.")] = False,
    learn_from: Annotated[
        Path | None, typer.Option(help="Learn BPE or syllables from this text, not the input.")
    ] = None,
    config: Annotated[
        Path | None, typer.Option(help="A config that describes the language.")
    ] = None,
    model: Annotated[Path | None, typer.Option(help="Segment as this model does.")] = None,
    describe: Annotated[
        bool, typer.Option("--describe", help="Print the language's syllables as YAML to edit.")
    ] = False,
) -> None:
    """Split standard input into words, syllables or subwords, line for line."""
    lines: Iterable[str] = input_lines()
    if undo:
        for line in lines:
            print(marks.undo(line.split()))
        return
    if not language:
        raise HexaplaError("name the text's language, as in --language eus.")
    if model and (scheme or learn_from or config or describe):
        raise HexaplaError("a model has its own segmenter: give --model only with --language.")
    if describe:
        print(_description(language, config, _lines_under(learn_from) if learn_from else lines))
        return
    if model:
        segmenter = _segmenter_of(model)
    elif not scheme:
        raise HexaplaError("name a --scheme (tok, syl, char or bpe-<n>), or a --model.")
    elif learn_from:
        segmenter = _learn(scheme, language, config, _lines_under(learn_from))
    else:
        # The input is held in memory only if the scheme reads it to learn.
        text, lines = tee(lines)
        segmenter = _learn(scheme, language, config, text)
        del text
    for line in lines:
        print(" ".join(segmenter.segment(line, language)))


def _lines_under(path: Path) -> Iterable[str]:
    return chain.from_iterable([file.lines() for file in data_files(path)])


def _segmenter_of(model: Path) -> Segmenter:
    from hexapla.model.archive import model_folder
    from hexapla.model.manifest import SEGMENTER

    with model_folder(model) as folder:
        return Segmenter.load(folder / SEGMENTER)


def _settings(language: str, config: Path | None) -> "Language":
    from hexapla.config.languages import Language
    from hexapla.config.load import load_project

    if not re.fullmatch(LANGUAGE_CODE, language):
        raise HexaplaError(f"--language takes a code such as eus or swh_Latn, not '{language}'.")
    return load_project(config).language(language) if config else Language()


def _description(language: str, config: Path | None, text: Iterable[str]) -> str:
    from hexapla.segment.learn import syllables_for

    return syllables_for(language, _settings(language, config), text).as_yaml(language)


def _learn(scheme: str, language: str, config: Path | None, text: Iterable[str]) -> Segmenter:
    from hexapla.config.segmentations import Segmentation, check_scheme
    from hexapla.segment.learn import learn_segmenter

    try:
        segmentation = Segmentation(scheme=check_scheme(scheme))
    except ValueError as error:
        raise HexaplaError(str(error)) from None
    # All that `char` learns is its alphabet, which only a model's vocabulary needs.
    texts = {language: () if scheme == "char" else text}
    return learn_segmenter(segmentation, {language: _settings(language, config)}, texts, {})
