"""Everything that a training is built from, the same each time that a job starts."""

import math
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import torch

from hexapla.config.recipes import Recipe
from hexapla.model.conversion import NEVER
from hexapla.train.corpus import Corpus, Draw
from hexapla.train.fast.batches import Batch, Candidates, deal
from hexapla.train.fast.head_start import give_head_start
from hexapla.train.fast.learner import Learner
from hexapla.train.fast.network import build_model, initialise
from hexapla.train.fast.packing import Rows, row_widths
from hexapla.train.fast.schedule import Dials
from hexapla.train.hardware import Hardware
from hexapla.train.job import TrainingJob
from hexapla.train.pairs import Pairs
from hexapla.train.parent_shape import with_parents_shape

_DEV_BATCH_TOKENS = 2048
_TRIAL_SHARE, _LONGEST_TRIAL_SECONDS, _TRIAL_WARM_UP = 0.03, 10, 4


class Epoch(NamedTuple):
    number: int
    real_only: bool = False


class Setup:
    def __init__(self, job: TrainingJob, hardware: Hardware) -> None:
        self.recipe: Recipe = (
            with_parents_shape(job.recipe, job.parent) if job.parent else job.recipe
        )
        self.hardware, self._parent = hardware, job.parent
        self.corpus = Corpus(job, self.recipe.tie_embeddings)
        self._epoch = Epoch(0), self._deal_epoch(Epoch(0))
        self.epoch_updates = len(self._epoch[1])
        self._packer = ThreadPoolExecutor(1)
        self._ahead: dict[Epoch, Future[list[Rows]]] = {}
        self._frequencies = self.corpus.target_frequencies()

    def epoch(self, epoch: Epoch) -> list[Rows]:
        if self._epoch[0] != epoch:
            ready = self._ahead.pop(epoch, None) or self._packer.submit(self._deal_epoch, epoch)
            self._epoch = epoch, ready.result()
        # A GPU would stand idle while the next epoch is segmented and packed.
        following = epoch._replace(number=epoch.number + 1)
        if self.hardware.is_gpu and following not in self._ahead:
            self._ahead = {following: self._packer.submit(self._deal_epoch, following)}
        return self._epoch[1]

    def real_from(self, total: int | None) -> float:
        """The number of updates after which synthetic pairs are left out."""
        if total and self.recipe.real_last and 0 < len(self.corpus.real) < self.corpus.size:
            return math.ceil(total * (1 - self.recipe.real_last))
        return math.inf

    def _deal_epoch(self, epoch: Epoch) -> list[Rows]:
        random, recipe = self.corpus.random(Draw.EPOCH, epoch.number), self.recipe
        pairs = self.corpus.epoch_pairs(random)
        if epoch.real_only:
            pairs = pairs.take(self.corpus.real)
        return deal(pairs, row_widths(pairs), recipe.batch_size, recipe.batch_unit, random)

    def learner(self, total: int | None) -> tuple[Learner, np.ndarray]:
        """A learner at update 0, and the weight of each piece in its softmax, 0 if not in it."""
        corpus, recipe = self.corpus, self.recipe
        dropout = recipe.dropout_for((total or 0) / self.epoch_updates)
        model = build_model(recipe, dropout, corpus.vocabularies, corpus.pairs, corpus.left_out)
        torch.manual_seed(int(corpus.random(Draw.WEIGHTS).integers(2**63)))
        initialise(model, self._frequencies, self._parent)
        if recipe.head_start:
            give_head_start(model, corpus.pairs)
        # A parent may know pieces that this corpus lacks.
        frequencies = (self._frequencies + 1) * (model.output_layer.bias > NEVER).numpy()
        batch_tokens = len(corpus.pairs.target.ids) / self.epoch_updates
        return Learner(model, recipe, self.hardware, batch_tokens), frequencies

    def dev_batches(self, frequencies: np.ndarray) -> list[Batch]:
        corpus = self.corpus
        if not corpus.dev:
            return []
        pairs = Pairs.number([pair for _, pair in corpus.dev], corpus.vocabularies)
        random, candidates = corpus.random(Draw.DEV), Candidates(frequencies)
        dealt = deal(pairs, row_widths(pairs), _DEV_BATCH_TOKENS, "tokens", random)
        return [candidates.batch(rows, random) for rows in dealt]

    def total_updates(self) -> int | None:
        """The tightest of the recipe's limits."""
        recipe = self.recipe
        limits = [recipe.updates] if recipe.updates else []
        if epochs := recipe.epochs_for(self.corpus.words):
            limits.append(math.ceil(epochs * self.epoch_updates))
        if recipe.minutes:
            limits.append(self._updates_within(recipe.minutes * 60))
        return min(limits, default=None)

    def _updates_within(self, seconds: float) -> int:
        """Times some updates of a learner that is then thrown away."""
        deadline = time.monotonic() + seconds
        learner, frequencies = self.learner(total=10**9)
        candidates = Candidates(frequencies, self.recipe.sampled_softmax)
        batches, random = self.epoch(Epoch(0)), self.corpus.random(Draw.UPDATE)

        def time_update(number: int) -> float:
            start = time.monotonic()
            learner.update(
                candidates.batch(batches[number % len(batches)], random), Dials(rate=0), seed=0
            )
            self.hardware.wait()
            return time.monotonic() - start

        for _ in range(_TRIAL_WARM_UP):
            time_update(0)
        spent, count = 0.0, 0
        while spent < min(_TRIAL_SHARE * seconds, _LONGEST_TRIAL_SECONDS):
            time_update(count)  # The first batch of each shape is several times slower.
            spent, count = spent + time_update(count), count + 1
        # Batches of sentences differ severalfold in size, and only a few were timed.
        sizes = np.array([rows.source.size + rows.target.size for rows in batches])
        typical_batches = np.resize(sizes, count).sum() / sizes.mean()
        return max(1, int((deadline - time.monotonic()) * typical_batches / spent))
