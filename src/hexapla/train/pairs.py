"""Sentence pairs as arrays of piece numbers."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from hexapla.train.encoding import END, SPECIAL_PIECES, UNKNOWN, Pieces, Vocabularies, Vocabulary


class Sentences(NamedTuple):
    """Sentences laid end to end, each closed by the end mark."""

    ids: np.ndarray
    lengths: np.ndarray
    starts: np.ndarray

    @classmethod
    def number(cls, sentences: Sequence[list[str]], vocabulary: Vocabulary) -> "Sentences":
        end = [SPECIAL_PIECES[END]]
        pieces = chain.from_iterable(sentence + end for sentence in sentences)
        ids = np.fromiter(map(vocabulary.get, pieces, repeat(UNKNOWN)), np.int32)
        lengths = np.fromiter(map(len, sentences), np.int64) + 1
        return cls(ids, lengths, lengths.cumsum() - lengths)


class Pairs(NamedTuple):
    source: Sentences
    target: Sentences

    @classmethod
    def number(cls, pairs: Sequence[Pieces], vocabularies: Vocabularies) -> "Pairs":
        return cls(
            Sentences.number([pair.source for pair in pairs], vocabularies.source),
            Sentences.number([pair.target for pair in pairs], vocabularies.target),
        )

    def take(self, places: np.ndarray) -> "Pairs":
        """These pairs only. Their pieces are not copied."""
        return Pairs(
            *(Sentences(ids, lengths[places], starts[places]) for ids, lengths, starts in self)
        )

    @property
    def lengths(self) -> np.ndarray:
        """Shape (2, pairs)."""
        return np.stack([self.source.lengths, self.target.lengths])
