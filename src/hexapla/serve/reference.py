"""Dictionary entries and training sentences to show beside a translation, if they are public."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from hexapla.config.bibles import BibleSource
from hexapla.config.load import load_project
from hexapla.config.origin import Source
from hexapla.config.project import Project
from hexapla.config.sources import DictionarySource, ParallelSource
from hexapla.corpus.examples import read_set
from hexapla.direction import Direction
from hexapla.errors import error_in
from hexapla.evaluate.nearest import NearestSentences, folded_words
from hexapla.files import read_rows
from hexapla.layout import TRAIN, Layout
from hexapla.serve.schemas import Citation
from hexapla.text import respell

_SENTENCES = 3
_ENTRIES = 40
_LONGEST_HEADWORD = 3


def load_references(path: Path, directions: Iterable[Direction]) -> dict[Direction, "Reference"]:
    """From a config, or from a results folder and the config that it was last run with."""
    project = load_project(Layout(path).resolved_config if path.is_dir() else path)
    layout = Layout(path) if path.is_dir() else Layout.of(project)
    if not layout.root.is_dir():
        raise error_in(path, f"has no results in {layout.root}. Run the workflow here first.")
    return {direction: Reference(project, layout, direction) for direction in directions}


class Reference:
    def __init__(self, project: Project, layout: Layout, direction: Direction) -> None:
        self._spelling = project.language(direction.source).spelling
        self._sentences = list(_training_sentences(project, layout, direction))
        self._entries: dict[tuple[str, ...], list[Citation]] = defaultdict(list)
        for name, dictionary in project.sources_of(DictionarySource, *direction).items():
            if not (dictionary.publish and layout.extracted(name).exists()):
                continue
            credit = _credit({name: dictionary})
            for kind, *texts in read_rows(layout.extracted(name)):
                source, target = texts if dictionary.languages == direction else texts[::-1]
                citation = Citation(source, target, "", credit)
                if kind == "word":
                    self._entries[tuple(folded_words(source))].append(citation)
                else:
                    self._sentences.append(citation)
        self._nearest = NearestSentences([sentence.source for sentence in self._sentences])

    def entries(self, text: str) -> list[Citation]:
        """The entries for the text's words and phrases, a headword's translations together."""
        words = tuple(folded_words(respell(text, self._spelling)))
        phrases = (
            words[start : start + length]
            for start in range(len(words))
            for length in range(_LONGEST_HEADWORD, 0, -1)
        )
        found: dict[Citation, dict[str, None]] = defaultdict(dict)
        for phrase in dict.fromkeys(phrases):
            for entry in self._entries.get(phrase, ()):
                found[replace(entry, target="")][entry.target] = None
        shown = itertools.islice(found.items(), _ENTRIES)
        return [replace(entry, target="; ".join(targets)) for entry, targets in shown]

    def sentences(self, text: str) -> list[Citation]:
        [places] = self._nearest.search([respell(text, self._spelling)], _SENTENCES)
        return [self._sentences[place] for place in places]


def _training_sentences(
    project: Project, layout: Layout, direction: Direction
) -> Iterable[Citation]:
    """A pair of verses is public only if both of its Bibles are."""
    bibles = (project.sources_of(BibleSource, language).items() for language in direction.pair)
    groups: list[dict[str, Source]] = [dict(pair) for pair in itertools.product(*bibles)]
    groups += [{n: s} for n, s in project.sources_of(ParallelSource, *direction).items()]
    credits = {
        "+".join(group): _credit(group)
        for group in groups
        if all(source.publish for source in group.values())
    }
    if credits and layout.references(direction, TRAIN).exists():
        for reference, sources, source, target in read_set(layout, direction, TRAIN):
            if sources in credits:
                verse = "" if reference.isdecimal() else reference
                yield Citation(source, target, verse, credits[sources])


def _credit(sources: dict[str, Source]) -> str:
    return "; ".join(
        ", ".join(filter(None, (source.credit or name, source.licence)))
        for name, source in sources.items()
    )
