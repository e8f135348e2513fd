"""Assembles the text that one model is trained on."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from hexapla.augment.dictionary import Lexicon, Pair
from hexapla.augment.parallel import from_sources, oversampled, training_pairs
from hexapla.augment.word_by_word import translate_word_by_word
from hexapla.config.project import Project
from hexapla.corpus.examples import read_set
from hexapla.corpus.leaks import LEAK, LeakGuard
from hexapla.direction import Direction
from hexapla.files import read_lines, write_json, write_rows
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


def write_training_text(project: Project, layout: Layout, training: Training) -> None:
    mixer = _Mixer(project, layout, training)
    parts = list(mixer.parts())
    rows = ((str(part.direction), *pair) for part in parts for pair in part.pairs)
    write_rows(layout.training_text(training, TRAIN), rows)
    write_rows(layout.training_text(training, DEV), mixer.dev_rows())
    sizes = [
        {"direction": str(direction), "part": name, "pairs": len(pairs), "unknown_rate": rate}
        for direction, name, pairs, rate in parts
    ]
    notes = [note._asdict() for note in mixer.notes]
    write_json(layout.training_notes(training), {"parts": sizes, "notes": notes})


class _Mixer:
    def __init__(self, project: Project, layout: Layout, training: Training) -> None:
        self.project, self.layout, self.training = project, layout, training
        self.mix = mix_of(project, training)
        self.directions = parallel_directions(project, training)
        self.notes: list[Note] = []

    def parts(self) -> Iterator[Part]:
        pairs = {way: training_pairs(self.layout, self.mix, way) for way in self.directions}
        for direction, examples in oversampled(self.project, self.mix, pairs).items():
            yield Part(direction, "parallel", [(e.first, e.second) for e in examples])
        for direction in augmented_directions(self.project, self.training):
            if self.mix.examples or self.mix.needs_words:
                yield from self._from_dictionaries(direction)
            if self.mix.back_translation:
                yield self._back_translated(direction)

    def dev_rows(self) -> Iterator[tuple[str, str, str]]:
        for direction in self.directions:
            for name in dev_sets(self.project, direction):
                examples = read_set(self.layout, direction, name)
                # Sources that are for training only leave no dev lines of their own.
                for example in from_sources(examples, self.mix) or examples:
                    yield str(direction), example.first, example.second

    def _from_dictionaries(self, direction: Direction) -> Iterator[Part]:
        lexicon = Lexicon.load(self.project, self.layout, direction)
        seed = self.training.condition.seed
        self.notes += lexicon.notes
        if self.mix.examples:
            yield Part(direction, "examples", lexicon.examples)
        if self.mix.words != "none":
            words = lexicon.words if self.mix.words == "all" else lexicon.one_mapping_each(seed)
            yield Part(direction, "words", words)
        if self.mix.word_by_word:
            shards = word_by_word_samples(self.project, self.training)
            targets = self._text([shard for shard in shards if shard.direction == direction])
            backwards = [(target, source) for source, target in lexicon.words]
            sources, unknown_rate = translate_word_by_word(targets, backwards, seed)
            yield self._synthetic(direction, "word-by-word", sources, targets, unknown_rate)

    def _back_translated(self, direction: Direction) -> Part:
        shards = back_translations(self.project, self.training)
        shards = [shard for shard in shards if shard.sample.direction == direction]
        sources = [line for s in shards for line in read_lines(self.layout.back_translation(s))]
        targets = self._text([shard.sample for shard in shards])
        return self._synthetic(direction, "back-translation", sources, targets)

    def _text(self, shards: list[Sample]) -> list[str]:
        for shard in shards:
            self.notes += read_notes(self.layout.sample_notes(shard))
        return [line for shard in shards for line in read_lines(self.layout.sample(shard))]

    def _synthetic(
        self,
        direction: Direction,
        name: str,
        sources: list[str],
        targets: list[str],
        unknown_rate: float | None = None,
    ) -> Part:
        pairs, notebook = [], Notebook()
        for number, (source, target) in enumerate(zip(sources, targets, strict=True), 1):
            if source and not self._guard.leaks(source):
                pairs.append((source, target))
            else:
                reason = LEAK if source else "empty translation"
                notebook.add(reason, f"{name}, line {number}", f"{source} | {target}")
        self.notes += notebook.notes()
        return Part(direction, name, pairs, unknown_rate)

    @cached_property
    def _guard(self) -> LeakGuard:
        return LeakGuard.load(self.layout.held_out)
