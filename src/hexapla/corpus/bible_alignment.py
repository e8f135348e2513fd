"""Brings a project's Bibles into one numbering, and pairs their verses."""

from collections.abc import Mapping
from pathlib import Path

from hexapla.corpus.realign.anchors import choose_anchors
from hexapla.corpus.realign.comparison import realign
from hexapla.corpus.realign.titles import mark_titles
from hexapla.sources.bible.extract import read_verses, write_verses
from hexapla.sources.bible.verses import TITLE, Span, join_overlapping, overlapping
from hexapla.sources.garbage import no_cycle_collection
from hexapla.sources.notes import Note, read_notes, write_notes


@no_cycle_collection()
def align_bibles(extracted: Mapping[str, Path], folder: Path) -> None:
    """Writes each Bible, and notes on it, into `folder` in English versification.

    In each book one Bible, the anchor, keeps its numbers, and the others are checked against it.
    """
    folder.mkdir(parents=True, exist_ok=True)
    read = {name: read_verses(path) for name, path in extracted.items()}
    bibles = {name: mark_titles(bible, list(read.values())) for name, bible in read.items()}
    anchors = choose_anchors(bibles)
    for name, bible in bibles.items():
        verses = [
            (span, text) for span, text in bible.items() if text and anchors[span.book] == name
        ]
        own_books, notes = {span.book for span in bible}, []
        for anchor in bibles:
            books = {book for book in own_books if anchors[book] == anchor}
            if books and anchor != name:
                realigned, changes = realign(bible, bibles[anchor], books)
                verses += realigned
                notes += changes
        write_verses(folder / f"{name}.tsv", join_overlapping(verses))
        write_notes(folder / f"{name}.notes.json", notes)


def read_aligned(folder: Path, name: str) -> dict[Span, str]:
    return read_verses(folder / f"{name}.tsv")


def aligned_notes(folder: Path, name: str) -> list[Note]:
    return read_notes(folder / f"{name}.notes.json")


def pair_bibles(
    folder: Path, first_name: str, second_name: str
) -> tuple[list[tuple[Span, str, str]], list[Note]]:
    return pair_verses(read_aligned(folder, first_name), read_aligned(folder, second_name))


def pair_verses(
    first: Mapping[Span, str], second: Mapping[Span, str]
) -> tuple[list[tuple[Span, str, str]], list[Note]]:
    """One pair for each smallest span that both Bibles have whole, and notes on the rest."""
    verses = [*first.items(), *second.items()]
    pairs, notes = [], []
    for cover, members in overlapping(span for span, _ in verses):
        sides = (
            [verses[index] for index in members if index < len(first)],
            [verses[index] for index in members if index >= len(first)],
        )
        texts = [" ".join(text for _, text in side) for side in sides]
        size = cover.last - cover.first + 1
        if all(sum(span.last - span.first + 1 for span, _ in side) == size for side in sides):
            # A first verse has one name, whether or not the title is in it.
            span = cover._replace(first=1) if cover.first == TITLE < cover.last else cover
            pairs.append((span, texts[0], texts[1]))
        else:
            notes.append(
                Note("verse in one Bible only", str(cover), " | ".join(filter(None, texts)))
            )
    return pairs, notes
