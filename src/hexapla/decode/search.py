"""Beam search in CTranslate2, in batches that do not change a sentence's translation."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hexapla.decode.engine import load_engine
from hexapla.decode.repetition import banned_length, runaway_start
from hexapla.model.conversion import Lengths

_BATCH_PIECES = {"cpu": 1024, "cuda": 16384}
"""Source pieces in a batch, at a beam of up to 5. On a CPU, more would overflow the cache."""
_PATIENCE = 2
"""The search ends when this many beams' worth of hypotheses have. With 1, poor short ones can end
it before the best is finished."""


class Query(NamedTuple):
    pieces: list[str]
    needs_attention: bool
    no_repeat: int = 0
    """No run of this many pieces may occur twice in the translation."""


class Hypothesis(NamedTuple):
    pieces: list[str]
    score: float
    attention: list[list[float]]
    """For each piece, its weights on the source's pieces. Empty unless the query needs it."""


class Settings(NamedTuple):
    beam: int
    n_best: int
    scored: bool
    padded: bool
    """Lets sentences of unequal length share a batch. Rounding then changes a rare translation."""


class Search:
    def __init__(self, conversion: Path, lengths: Lengths, threads: int | None, device: str):
        self._lengths = lengths
        self._engine = load_engine(conversion, threads, device)
        self._device = self._engine.device
        self.workers = self._engine.num_translators

    def start(
        self, queries: Sequence[Query], settings: Settings
    ) -> Callable[[], list[list[Hypothesis]]]:
        """Starts decoding in the background. The function returned waits for the results."""
        pending = self._submit(queries, settings)

        def finish() -> list[list[Hypothesis]]:
            found, failed = [], {}
            for index, (query, result) in enumerate(zip(queries, pending, strict=True)):
                best, *others = _hypotheses(result)
                found.append([best, *(other for other in others if self._is_sound(query, other))])
                if not self._is_sound(query, best):
                    failed[index] = query._replace(no_repeat=banned_length(best.pieces))
            retries = self._submit(list(failed.values()), settings)
            for index, retry in zip(failed, retries, strict=True):
                found[index] = [_cut(queries[index], h) for h in _hypotheses(retry)]
            return found

        return finish

    def _submit(self, queries: Sequence[Query], settings: Settings) -> list[Any]:
        pending: dict[int, Any] = {}
        for batch in self._batches(queries, settings):
            longest = queries[batch[0]]
            results = self._engine.translate_batch(
                [queries[index].pieces for index in batch],
                asynchronous=True,
                beam_size=settings.beam,
                patience=_PATIENCE if settings.beam > 1 else 1,
                num_hypotheses=settings.n_best,
                return_scores=settings.scored,
                return_attention=longest.needs_attention,
                no_repeat_ngram_size=longest.no_repeat,
                max_input_length=0,
                max_decoding_length=self._limit(longest),
            )
            pending.update(zip(batch, results, strict=True))
        return [pending[index] for index in range(len(queries))]

    def _batches(self, queries: Sequence[Query], settings: Settings) -> Iterator[list[int]]:
        """Longest first, so that the last batches, which leave cores idle, are quick."""
        padded = settings.padded or self._device == "cuda"
        groups = defaultdict(list)
        for index in sorted(range(len(queries)), key=lambda i: -len(queries[i].pieces)):
            pieces, needs_attention, no_repeat = queries[index]
            groups[needs_attention, no_repeat, padded or len(pieces)].append(index)
        room = _BATCH_PIECES[self._device] * 5 // max(5, settings.beam)
        for group in groups.values():
            start = 0
            while start < len(group):
                size = max(1, room // len(queries[group[start]].pieces))
                yield group[start : start + size]
                start += size

    def _limit(self, query: Query) -> int:
        return self._lengths.output_limit(len(query.pieces) + 1)

    def _is_sound(self, query: Query, hypothesis: Hypothesis) -> bool:
        ended = len(hypothesis.pieces) < self._limit(query)
        return ended and runaway_start(hypothesis.pieces, query.pieces) is None


def _cut(query: Query, hypothesis: Hypothesis) -> Hypothesis:
    end = runaway_start(hypothesis.pieces, query.pieces)
    return Hypothesis(hypothesis.pieces[:end], hypothesis.score, hypothesis.attention[:end])


def _hypotheses(pending: Any) -> list[Hypothesis]:
    result = pending.result()
    pieces = result.hypotheses
    scores = result.scores or [0.0] * len(pieces)
    attention = result.attention or [[]] * len(pieces)
    return list(map(Hypothesis, pieces, scores, attention))
