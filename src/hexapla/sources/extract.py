"""Turns any source into the plain rows that later stages read."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from hexapla.config.bibles import BibleSource
from hexapla.config.fields import Replacement
from hexapla.config.sources import (
    AlignedSource,
    AnySource,
    DictionarySource,
    OutsideSet,
    TextSource,
    WordlistSource,
)
from hexapla.errors import error_in
from hexapla.files import write_rows
from hexapla.sources.bible.extract import extract_bible
from hexapla.sources.cleaning import cleaner
from hexapla.sources.dictionary.extract import read_dictionary
from hexapla.sources.monolingual import read_text
from hexapla.sources.notebook import Notebook
from hexapla.sources.notes import write_notes
from hexapla.sources.parallel.extract import read_parallel
from hexapla.sources.wordlists import read_wordlist

Spelling = Mapping[str, Sequence[Replacement]]

_OF_PARALLEL_TEXT = {"path", "languages", "columns", "tags"}


def extract_source(source: AnySource, spelling: Spelling, output: Path, notes: Path) -> None:
    """Writes the source's rows to `output`, and what was dropped or doubted to `notes`."""
    if isinstance(source, BibleSource):
        clean = cleaner(source, spelling.get(source.language, ()))
        write_notes(notes, extract_bible(source, clean, output))
    else:
        notebook = Notebook()
        write_rows(output, source_rows(source, spelling, notebook))
        write_notes(notes, notebook.notes())


def source_rows(
    source: DictionarySource | AlignedSource | TextSource | WordlistSource,
    spelling: Spelling,
    notebook: Notebook,
) -> Iterator[Sequence[str]]:
    """The rows of a source as a stream. One that gives none is an error."""
    if isinstance(source, OutsideSet):
        spelling = {}  # Untouched references keep scores comparable with published ones.
    cleaners = [cleaner(source, spelling.get(language, ())) for language in source.languages]
    rows: Iterator[Sequence[str]]
    match source:
        case DictionarySource(format="examples"):
            sentences = AlignedSource(**source.model_dump(include=_OF_PARALLEL_TEXT))
            rows = (["example", *pair] for _, *pair in read_parallel(sentences, cleaners, notebook))
        case DictionarySource():
            rows = read_dictionary(source, cleaners, notebook)
        case AlignedSource():
            rows = read_parallel(source, cleaners, notebook)
        case TextSource():
            rows = zip(read_text(source, cleaners[0], notebook), strict=True)
        case WordlistSource():
            rows = zip(read_wordlist(source, cleaners[0], notebook), strict=True)
    if (first := next(rows, None)) is None:
        why = f" Dropped: {notebook.summary()}." if notebook.summary() else ""
        raise error_in(source.path, f"there is no text in it to use.{why}")
    yield first
    yield from rows
