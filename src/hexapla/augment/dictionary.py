"""A language pair's dictionaries, as training pairs."""

import hashlib
from dataclasses import dataclass
from typing import Self

from hexapla.config.project import Project
from hexapla.config.sources import DictionarySource
from hexapla.corpus.leaks import LEAK, LeakGuard
from hexapla.direction import Direction
from hexapla.files import read_rows
from hexapla.layout import Layout
from hexapla.sources.notes import Note

Pair = tuple[str, str]


@dataclass(frozen=True)
class Dictionary:
    """Each pair once, as (source, target), without those that match held-out text."""

    examples: list[Pair]
    words: list[Pair]
    notes: list[Note]
    """The pairs that the leak guard dropped."""

    @classmethod
    def load(cls, project: Project, layout: Layout, direction: Direction) -> Self:
        guard = LeakGuard.load(layout.held_out)
        pairs: dict[str, dict[Pair, None]] = {"example": {}, "word": {}}
        notes = []
        for name, source in project.sources_of(DictionarySource, *direction).items():
            for kind, first, second in read_rows(layout.extracted(name)):
                leaks = guard.leaks if kind == "example" else guard.repeats
                if leaks(first) or leaks(second):
                    notes.append(Note(LEAK, f"{name}, {kind}", f"{first} | {second}"))
                elif source.languages[0] == direction.source:
                    pairs[kind][first, second] = None
                else:
                    pairs[kind][second, first] = None
        return cls(list(pairs["example"]), list(pairs["word"]), notes)

    def one_mapping_each(self, seed: int) -> list[Pair]:
        """Word pairs, picked at random, in which no word of either language has two translations.

        The reverse direction gets the same pairs.
        """

        def rank(pair: Pair) -> bytes:
            return hashlib.sha256(f"{seed}\t{min(pair)}\t{max(pair)}".encode()).digest()

        sources, targets, chosen = set(), set(), set()
        for source, target in sorted(self.words, key=rank):
            if source.casefold() not in sources and target.casefold() not in targets:
                sources.add(source.casefold())
                targets.add(target.casefold())
                chosen.add((source, target))
        return [pair for pair in self.words if pair in chosen]
