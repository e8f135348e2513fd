"""A job's examples as pieces, and the vocabularies that number them."""

import functools
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from hexapla.files import read_json, write_json
from hexapla.segment.segmenter import Segmenter, language_tag
from hexapla.train.job import Example

SPECIAL_PIECES = ("<pad>", "<unk>", "<s>", "</s>")
PAD, UNKNOWN, START, END = range(4)
VOCABULARY_FILES = ("vocab.src.0.json", "vocab.trg.0.json")

Vocabulary = dict[str, int]


class Pieces(NamedTuple):
    source: list[str]
    target: list[str]

    def fit(self, max_tokens: int | None) -> bool:
        return max_tokens is None or max(len(self.source), len(self.target)) <= max_tokens


class Vocabularies(NamedTuple):
    source: Vocabulary
    target: Vocabulary

    @classmethod
    def read(cls, model: Path) -> "Vocabularies":
        return cls(*(read_json(model / name) for name in VOCABULARY_FILES))

    def write(self, model: Path) -> None:
        for name, vocabulary in zip(VOCABULARY_FILES, self, strict=True):
            write_json(model / name, vocabulary)


def source_prefix(example: Example, tagged: bool) -> list[str]:
    return [language_tag(example.direction.target)] if tagged else []


def segment_examples(
    examples: Iterable[Example], segmenter: Segmenter, tagged: bool
) -> list[Pieces]:
    """A text that recurs, as under oversampling or in both directions, is segmented once."""

    @functools.cache
    def segment(text: str, language: str) -> list[str]:
        return list(map(sys.intern, segmenter.segment(text, language)))

    return [
        Pieces(
            source_prefix(example, tagged) + segment(example.source, example.direction.source),
            segment(example.target, example.direction.target),
        )
        for example in examples
    ]


def build_vocabularies(
    examples: Sequence[Example],
    pairs: Sequence[Pieces],
    segmenter: Segmenter,
    *,
    tagged: bool,
    tied: bool,
    parent: Vocabularies | None = None,
) -> Vocabularies:
    """The pieces of `pairs` by frequency, then all others that the segmenter can make.

    A parent's pieces keep their numbers. A tagged model knows the tag of each of its languages.
    """
    sources = Counter(piece for pair in pairs for piece in pair.source)
    targets = Counter(piece for pair in pairs for piece in pair.target)
    for direction in {example.direction for example in examples}:
        sources.update(dict.fromkeys(segmenter.inventory(direction.source), 0))
        targets.update(dict.fromkeys(segmenter.inventory(direction.target), 0))
        if tagged:
            sources.update(dict.fromkeys(map(language_tag, direction), 0))
    known = parent or Vocabularies({}, {})
    if tied:
        sources.update(targets)
        return Vocabularies(*[_numbered(sources, known.source)] * 2)
    return Vocabularies(_numbered(sources, known.source), _numbered(targets, known.target))


def _numbered(counts: Counter[str], known: Vocabulary) -> Vocabulary:
    vocabulary = dict(known)
    for piece in (*SPECIAL_PIECES, *sorted(counts, key=lambda piece: (-counts[piece], piece))):
        vocabulary.setdefault(piece, len(vocabulary))
    return vocabulary
