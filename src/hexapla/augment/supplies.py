"""Checks, before any training, that the sources hold what the mixes ask for."""

from collections.abc import Iterable
from typing import NamedTuple

from hexapla.augment.dictionary import Dictionary
from hexapla.augment.monolingual import drawn_lines
from hexapla.config.project import Project
from hexapla.config.sources import DictionarySource
from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.layout import Layout, Sample, Training
from hexapla.trainings import augmented_directions, back_translations, mix_of, word_by_word_samples


class Demands(NamedTuple):
    examples: set[Direction]
    words: set[Direction]
    samples: set[Sample]
    """The last shard that is asked for. Whether there is enough does not depend on the seed."""

    @classmethod
    def of(cls, project: Project, trainings: Iterable[Training]) -> "Demands":
        demands = cls(set(), set(), set())
        shards: list[Sample] = []
        for training in trainings:
            mix = mix_of(project, training)
            pairs = {direction.pair for direction in augmented_directions(project, training)}
            demands.examples.update(pairs if mix.examples else ())
            demands.words.update(pairs if mix.words != "none" else ())
            shards += word_by_word_samples(project, training)
            shards += [each.sample for each in back_translations(project, training)]
        last = {
            (s.direction, s.data): s._replace(seed=0) for s in sorted(shards, key=lambda s: s.shard)
        }
        demands.samples.update(last.values())
        return demands


def check_supplies(project: Project, layout: Layout, demands: Demands) -> None:
    for pair in sorted(demands.examples | demands.words):
        dictionary = Dictionary.load(project, layout, pair)
        names = ", ".join(project.sources_of(DictionarySource, *pair))
        if pair in demands.examples and not dictionary.examples:
            raise HexaplaError(
                f"`dict` adds example sentences, but the {pair} dictionaries ({names}) have none. "
                "`w2w` adds their words."
            )
        if pair in demands.words and not dictionary.words:
            raise HexaplaError(
                f"`w2w` adds word pairs, but the {pair} dictionaries ({names}) have none."
            )
    for sample in sorted(demands.samples):
        drawn_lines(project, layout, sample)
