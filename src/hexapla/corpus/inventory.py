"""Reads back whichever of a project's sources and corpora are on disk."""

import itertools
from dataclasses import dataclass
from typing import NamedTuple, Self

from hexapla.config.bibles import BibleSource
from hexapla.config.project import Project
from hexapla.config.sources import MonolingualSource
from hexapla.corpus.bible_alignment import aligned_notes, read_aligned
from hexapla.corpus.build import NOTES
from hexapla.corpus.examples import Example, read_set
from hexapla.corpus.word_counts import WordCounts
from hexapla.direction import Direction
from hexapla.files import read_lines, read_rows
from hexapla.layout import TRAIN, Layout, scored_sets
from hexapla.sources.bible.verses import Span
from hexapla.sources.notes import Note, read_notes


class Text(NamedTuple):
    """One language of one source."""

    source: str
    kind: str
    language: str
    counts: WordCounts


@dataclass(frozen=True)
class Inventory:
    texts: list[Text]
    bibles: dict[str, list[Span]]
    corpora: dict[Direction, dict[str, list[Example]]]
    """Each language pair's sets."""
    notes: dict[str, list[Note]]
    """By source, and by language pair."""
    alignment_notes: dict[str, list[Note]]
    """By Bible."""

    @classmethod
    def read(cls, project: Project, layout: Layout) -> Self:
        inventory = cls([], {}, {}, {}, {})
        for name in project.sources:
            if layout.extracted(name).exists():
                inventory._add_source(project, layout, name)
        languages = {code for source in project.sources.values() for code in source.languages}
        for pair in itertools.starmap(Direction, itertools.combinations(sorted(languages), 2)):
            if (layout.corpus(pair) / NOTES).exists():
                inventory.notes[f"corpus {pair}"] = read_notes(layout.corpus(pair) / NOTES)
                inventory.corpora[pair] = {
                    name: read_set(layout, pair, name)
                    for name in (TRAIN, *scored_sets(project, pair))
                    if layout.references(pair, name).exists()
                }
        return inventory

    def _add_source(self, project: Project, layout: Layout, name: str) -> None:
        source, path = project.sources[name], layout.extracted(name)
        self.notes[name] = read_notes(layout.source_notes(name))
        counts = []
        if isinstance(source, MonolingualSource):
            counts = [WordCounts.of(read_lines(path))]
        elif not isinstance(source, BibleSource):
            columns = range(1, len(source.languages) + 1)
            counts = [WordCounts.of(row[column] for row in read_rows(path)) for column in columns]
        elif layout.aligned_bibles.exists():
            verses = read_aligned(layout.aligned_bibles, name)
            self.bibles[name] = list(verses)
            self.alignment_notes[name] = aligned_notes(layout.aligned_bibles, name)
            counts = [WordCounts.of(verses.values())]
        for language, counted in zip(source.languages, counts, strict=False):
            self.texts.append(Text(name, source.kind, language, counted))
