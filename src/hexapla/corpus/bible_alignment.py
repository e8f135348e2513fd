"""Brings a project's Bibles into one numbering, and pairs their verses."""

from collections.abc import Mapping
from pathlib import Path

from hexapla.sources.bible.extract import read_verses, write_verses
from hexapla.sources.bible.numbering import misnumbered_chapters
from hexapla.sources.bible.verses import Span, overlapping
from hexapla.sources.notes import Note, read_notes, write_notes


def align_bibles(extracted: Mapping[str, Path], folder: Path) -> None:
    """Writes each Bible, and notes on it, into `folder` in English versification."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in extracted.items():
        verses = read_verses(path)
        doubtful = misnumbered_chapters(verses)
        notes = [
            Note("verse not aligned", str(s), t) for s, t in verses.items() if s[:2] in doubtful
        ]
        write_verses(
            folder / f"{name}.tsv", {s: t for s, t in verses.items() if t and s[:2] not in doubtful}
        )
        write_notes(folder / f"{name}.notes.json", notes)


def read_aligned(folder: Path, name: str) -> dict[Span, str]:
    return read_verses(folder / f"{name}.tsv")


def aligned_notes(folder: Path, name: str) -> list[Note]:
    return read_notes(folder / f"{name}.notes.json")


def pair_bibles(
    folder: Path, first_name: str, second_name: str
) -> tuple[list[tuple[Span, str, str]], list[Note]]:
    """One pair for each smallest span that both Bibles have whole, and notes on the rest."""
    first, second = read_aligned(folder, first_name), read_aligned(folder, second_name)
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
            pairs.append((cover, texts[0], texts[1]))
        else:
            notes.append(
                Note("verse in one Bible only", str(cover), " | ".join(filter(None, texts)))
            )
    return pairs, notes
