"""Translations that need no model. A model is worth only what it scores above them."""

from collections.abc import Callable, Sequence

from hexapla.augment.dictionary import Dictionary
from hexapla.augment.word_by_word import translate_word_by_word
from hexapla.config.project import Project
from hexapla.config.sources import DictionarySource
from hexapla.direction import Direction
from hexapla.evaluate.nearest import NearestSentences
from hexapla.files import read_lines
from hexapla.layout import TRAIN, Layout

COPY, LOOKUP, NEAREST = "Copying the source", "Word-by-word lookup", "Nearest training sentence"
Floor = Callable[[Sequence[str]], list[str]]


def floors(project: Project, layout: Layout, direction: Direction) -> dict[str, Floor]:
    """The floors that this direction has the data for, by name, the most telling first."""
    found: dict[str, Floor] = {COPY: list}
    dictionaries = project.sources_of(DictionarySource, *direction)
    if dictionaries and all(layout.extracted(name).exists() for name in dictionaries):
        words = Dictionary.load(project, layout, direction).words
        found[LOOKUP] = lambda lines: translate_word_by_word(lines, words, seed=1)[0]
    sources, targets = (
        list(read_lines(layout.sentences(direction, TRAIN, language))) for language in direction
    )
    if sources:
        index = NearestSentences(sources)
        found[NEAREST] = lambda lines: [
            targets[nearest[0]] if nearest else "" for nearest in index.search(lines, 1)
        ]
    return dict(reversed(found.items()))
