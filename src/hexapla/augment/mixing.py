"""Assembles the text that one model is trained on."""

import itertools
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from hexapla.augment.dictionary import Dictionary, Pair
from hexapla.augment.glossary_learning import learn_glossary
from hexapla.augment.glossed_text import glossed_pairs
from hexapla.augment.lexicon import Lexicon
from hexapla.augment.monolingual import count_words, plain_text
from hexapla.augment.parallel import oversampled, selected, training_pairs
from hexapla.augment.placeholder_pairs import with_placeholders
from hexapla.augment.word_by_word import translate_word_by_word
from hexapla.config.project import Project
from hexapla.corpus.examples import read_set
from hexapla.corpus.leaks import LEAK, LeakGuard
from hexapla.direction import Direction
from hexapla.files import read_lines, write_json, write_rows
from hexapla.glossary.glossary import Glossary
from hexapla.glossary.storage import write_glossaries
from hexapla.layout import DEV, TRAIN, Layout, Sample, Training
from hexapla.sources.notebook import Notebook
from hexapla.sources.notes import Note, read_notes
from hexapla.trainings import (
    augmented_directions,
    back_translations,
    dev_sets,
    mix_of,
    parallel_directions,
    word_by_word_samples,
)


class Part(NamedTuple):
    direction: Direction
    name: str
    pairs: list[Pair]
    unknown_rate: float | None = None
    synthetic: bool = False


def write_training_text(project: Project, layout: Layout, training: Training) -> None:
    mixer = Mixer(project, layout, training)
    parts = mixer.write(layout.training_text(training, TRAIN), layout.glossary(training))
    write_rows(layout.training_text(training, DEV), mixer.dev_rows())
    sizes = [
        {"direction": str(direction), "part": name, "pairs": len(pairs), "unknown_rate": rate}
        for direction, name, pairs, rate, _ in parts
    ]
    notes = [note._asdict() for note in mixer.notes]
    write_json(layout.training_notes(training), {"parts": sizes, "notes": notes})


class Mixer:
    def __init__(self, project: Project, layout: Layout, training: Training) -> None:
        self.project, self.layout, self.training = project, layout, training
        self.mix = mix_of(project, training)
        self.directions = parallel_directions(project, training)
        self.notes: list[Note] = []
        pairs = {way: training_pairs(layout, self.mix, way) for way in self.directions}
        self.parallel = {
            direction: [(example.first, example.second) for example in examples]
            for direction, examples in oversampled(project, self.mix, pairs).items()
        }
        self._seed = training.condition.seed
        self._glossaries: dict[Direction, Glossary] = {}
        self._dictionary = cache(self._read_dictionary)
        self._lexicon = cache(lambda direction: Lexicon(self.parallel[direction]))

    def write(self, text: Path, glossary: Path) -> list[Part]:
        augmented = augmented_directions(self.project, self.training)
        parts: list[Part] = []
        for direction, pairs in self.parallel.items():
            if self.mix.glossary and direction in augmented:
                parts += self._with_glossary(direction)
            else:
                parts.append(Part(direction, "parallel", pairs))
        for direction in augmented:
            if self.mix.examples:
                parts.append(Part(direction, "examples", self._dictionary(direction).examples))
            if self.mix.words != "none":
                parts.append(Part(direction, "words", self._words(direction)))
            if self.mix.word_by_word:
                parts.append(self._word_by_word(direction))
            if self.mix.back_translation:
                parts.append(self._back_translated(direction))
        write_rows(text, itertools.chain.from_iterable(map(self._rows, parts)))
        write_glossaries(glossary, self._glossaries)
        return parts

    def dev_rows(self) -> Iterator[tuple[str, str, str]]:
        for direction in self.directions:
            for name in dev_sets(self.project, direction):
                examples = read_set(self.layout, direction, name)
                # Sources that are for training only leave no dev lines of their own.
                for example in selected(examples, self.mix) or examples:
                    yield str(direction), example.first, example.second

    def _read_dictionary(self, direction: Direction) -> Dictionary:
        dictionary = Dictionary.load(self.project, self.layout, direction)
        self.notes += dictionary.notes
        return dictionary

    def _rows(self, part: Part) -> Iterator[list[str]]:
        # A direction with nothing but synthetic pairs must keep them to the end of its training.
        mark = ["synthetic"] if part.synthetic and part.direction in self.parallel else []
        return ([str(part.direction), *pair, *mark] for pair in part.pairs)

    def _with_glossary(self, direction: Direction) -> Iterator[Part]:
        pairs, lexicon = self.parallel[direction], self._lexicon(direction)
        text = plain_text(self.project, self.layout, direction.target, self._guard)
        counts = count_words(self.project, self.layout, direction.target, text)
        glossary = learn_glossary(lexicon, self._dictionary(direction).words, counts)
        self._glossaries[direction] = glossary
        yield Part(
            direction, "parallel", list(with_placeholders(pairs, lexicon, glossary, self._seed))
        )
        size = round(self.mix.glossed_text * len(pairs))
        if glossed := list(itertools.islice(glossed_pairs(text, lexicon, self._seed), size)):
            yield self._synthetic(direction, "glossed text", glossed)

    def _words(self, direction: Direction) -> list[Pair]:
        dictionary = self._dictionary(direction)
        if self.mix.words == "all":
            return dictionary.words
        return dictionary.one_mapping_each(self._seed)

    def _word_by_word(self, direction: Direction) -> Part:
        shards = word_by_word_samples(self.project, self.training)
        targets = self._text([shard for shard in shards if shard.direction == direction])
        words = self._dictionary(direction).words or [
            (entry.word, entry.translation) for entry in self._lexicon(direction).entries()
        ]
        backwards = [(target, source) for source, target in words]
        sources, unknown_rate = translate_word_by_word(targets, backwards, self._seed)
        pairs = zip(sources, targets, strict=True)
        return self._synthetic(direction, "word-by-word", pairs)._replace(unknown_rate=unknown_rate)

    def _back_translated(self, direction: Direction) -> Part:
        shards = back_translations(self.project, self.training)
        shards = [shard for shard in shards if shard.sample.direction == direction]
        sources = [line for s in shards for line in read_lines(self.layout.back_translation(s))]
        targets = self._text([shard.sample for shard in shards])
        return self._synthetic(direction, "back-translation", zip(sources, targets, strict=True))

    def _text(self, shards: list[Sample]) -> list[str]:
        for shard in shards:
            self.notes += read_notes(self.layout.sample_notes(shard))
        return [line for shard in shards for line in read_lines(self.layout.sample(shard))]

    def _synthetic(self, direction: Direction, name: str, made: Iterable[Pair]) -> Part:
        pairs, notebook = [], Notebook()
        for number, (source, target) in enumerate(made, 1):
            if source and not self._guard.leaks(source):
                pairs.append((source, target))
            else:
                reason = LEAK if source else "empty translation"
                notebook.add(reason, f"{name}, line {number}", f"{source} | {target}")
        self.notes += notebook.notes()
        return Part(direction, name, pairs, synthetic=True)

    @cached_property
    def _guard(self) -> LeakGuard:
        return LeakGuard.load(self.layout.held_out)
