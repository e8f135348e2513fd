"""A job's training and dev text, as the numbered pieces that every engine trains on."""

from collections.abc import Callable
from enum import IntEnum

import numpy as np

from hexapla.errors import error_in
from hexapla.segment.segmenter import Segmenter
from hexapla.train.encoding import (
    Pieces,
    Vocabularies,
    build_vocabularies,
    segment_examples,
    source_prefix,
)
from hexapla.train.job import TrainingJob, read_examples
from hexapla.train.pairs import Pairs

LONGEST = 2048
"""Pieces on one side of a pair. Attention's memory grows with the square of this."""
DEV_PAIRS = 1000
"""A larger dev set is checked on an even sample."""


class Draw(IntEnum):
    """What random numbers are for. Each use has a stream of its own, so none has state to save."""

    WEIGHTS, EPOCH, UPDATE, DEV = range(4)


class Corpus:
    def __init__(self, job: TrainingJob, tied: bool) -> None:
        self._job = job
        self.segmenter = Segmenter.load(job.segmenter)
        examples = read_examples(job.train)
        pieces = segment_examples(examples, self.segmenter, job.tagged)
        kept = [index for index, pair in enumerate(pieces) if pair.fit(job.recipe.max_tokens)]
        self.size, self.left_out = len(kept), len(examples) - len(kept)
        if not kept:
            cause = f"all {len(examples)} are over max_tokens" if examples else "the file is empty"
            raise error_in(job.train, f"there is no pair to train on: {cause}.")
        if overlong := [index for index in kept if not pieces[index].fit(LONGEST)]:
            raise error_in(
                job.train,
                f"the pair that starts '{examples[overlong[0]].source[:40]}' has over {LONGEST} "
                "pieces on a side. Split it, or set the recipe's max_tokens to leave it out.",
                overlong[0] + 1,
            )
        self._examples = [examples[index] for index in kept]
        pieces = [pieces[index] for index in kept]
        self.words = sum(len(f"{e.source} {e.target}".split()) for e in self._examples)
        self.real = np.flatnonzero([not example.synthetic for example in self._examples])
        """The places in `pairs` of those that are not synthetic."""
        self.vocabularies = build_vocabularies(
            self._examples,
            pieces,
            self.segmenter,
            tagged=job.tagged,
            tied=tied,
            parent=Vocabularies.read(job.parent) if job.parent else None,
        )
        self.pairs = Pairs.number(pieces, self.vocabularies)
        self._samplers = self._make_samplers() if job.recipe.bpe_dropout else {}
        self._read_dev()

    def random(self, draw: Draw, number: int = 0) -> np.random.Generator:
        return np.random.default_rng([self._job.seed, draw, number])

    def target_frequencies(self) -> np.ndarray:
        """How often each piece is a target: above 0 for all that ever can be."""
        vocabulary = self.vocabularies.target
        counts = np.bincount(self.pairs.target.ids, minlength=len(vocabulary))
        if self._samplers:
            for language in {example.direction.target for example in self._examples}:
                counts[[vocabulary[piece] for piece in self.segmenter.inventory(language)]] += 1
        return counts

    def epoch_pairs(self, random: np.random.Generator) -> Pairs:
        """Segmented afresh where the recipe has BPE-dropout."""
        return self._resegment(int(random.integers(2**31))) if self._samplers else self.pairs

    def _read_dev(self) -> None:
        examples = read_examples(self._job.dev)
        if len(examples) > DEV_PAIRS:
            chosen = np.linspace(0, len(examples) - 1, DEV_PAIRS).astype(int)
            examples = [examples[index] for index in chosen]
        pieces = segment_examples(examples, self.segmenter, self._job.tagged)
        self.dev = [pair for pair in zip(examples, pieces, strict=True) if pair[1].fit(LONGEST)]

    def _make_samplers(self) -> dict[str, Callable[[int], list[list[str]]]]:
        lines: dict[str, list[str]] = {}
        for direction, source, target, _ in self._examples:
            lines.setdefault(direction.source, []).append(source)
            lines.setdefault(direction.target, []).append(target)
        dropout = self._job.recipe.bpe_dropout
        return {code: self.segmenter.sampler(lines[code], code, dropout) for code in sorted(lines)}

    def _resegment(self, seed: int) -> Pairs:
        lines = {
            language: iter(sample(seed + offset))
            for offset, (language, sample) in enumerate(self._samplers.items())
        }
        pieces = [
            Pieces(
                source_prefix(example, self._job.tagged) + next(lines[example.direction.source]),
                next(lines[example.direction.target]),
            )
            for example in self._examples
        ]
        return Pairs.number(pieces, self.vocabularies)
