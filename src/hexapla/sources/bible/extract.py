"""Reads a Bible source into verses in English versification, and stores them."""

from pathlib import Path
from typing import NamedTuple

from hexapla.config.bibles import BibleSource
from hexapla.errors import error_in
from hexapla.files import read_rows, write_rows
from hexapla.sources.bible.assemble import assemble
from hexapla.sources.bible.formats import collect
from hexapla.sources.bible.numbering import infer_versifications, misnumbered_chapters, to_english
from hexapla.sources.bible.paratext import declared_versification
from hexapla.sources.bible.verses import Span, last_verses
from hexapla.sources.bible.versification import versification_named
from hexapla.sources.cleaning import Cleaner
from hexapla.sources.garbage import no_cycle_collection
from hexapla.sources.notes import Note
from hexapla.sources.reading import files_under


class Bible(NamedTuple):
    verses: dict[Span, str]
    """In English versification and in order. A verse that is marked but has no words is ''."""
    unsafe: set[Span]
    """Single verses that must not be paired, since their text may be another verse's."""
    notes: list[Note]


@no_cycle_collection()
def read_bible(source: BibleSource, clean: Cleaner) -> Bible:
    files = files_under(source.path)
    collector = collect(files, source)
    own, unsafe, notes = assemble(collector.verses, clean)
    english = versification_named("english")
    if source.versification:
        chosen = dict.fromkeys(last_verses(own), versification_named(source.versification))
    else:
        chosen = infer_versifications(own, declared_versification(files) or english)
    verses, renumbering = to_english(own, chosen)
    notes = [*collector.notes, *notes, *renumbering]
    for (book, chapter), counts in misnumbered_chapters(last_verses(verses)).items():
        notes.append(Note("chapter fits no versification", f"{book} {chapter}", counts, False))
    unsafe = {verse for span in unsafe for verse in chosen[span[:2]].convert(span, english)}
    return Bible(verses, unsafe, notes)


def extract_bible(source: BibleSource, clean: Cleaner, output: Path) -> list[Note]:
    """Writes a row for each verse or range. Rows without text show how chapters are numbered."""
    verses, unsafe, notes = read_bible(source, clean)
    if unsafe:
        verses = {s: text if unsafe.isdisjoint(s.verses()) else "" for s, text in verses.items()}
    if not any(verses.values()):
        raise error_in(source.path, "no verse of a book of the Bible in it has any text.")
    write_verses(output, verses)
    return notes


def write_verses(path: Path, verses: dict[Span, str]) -> None:
    write_rows(path, ((str(span), text) for span, text in verses.items()))


def read_verses(path: Path) -> dict[Span, str]:
    return {Span.parse(reference): text for reference, text in read_rows(path)}
