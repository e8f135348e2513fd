"""Beam search in CTranslate2, over batches that do not depend on the number of threads."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2

from hexapla.decode.repetition import runaway_start
from hexapla.errors import HexaplaError, suggestion
from hexapla.model.conversion import Lengths

DEVICES = ("auto", "cpu", "cuda")
_BATCH_PIECES = {"cpu": 4096, "cuda": 65536}
"""Source pieces in a batch, counted once for each place in the beam."""
_LONGEST_REPEAT = 4
"""The runs of pieces that may not recur when a runaway is translated again."""


class Query(NamedTuple):
    pieces: list[str]
    needs_attention: bool


class Hypothesis(NamedTuple):
    pieces: list[str]
    score: float
    attention: list[list[float]]
    """For each piece, its weights on the source's pieces. Empty unless the query needs it."""


class Settings(NamedTuple):
    beam: int
    count: int
    scored: bool


class Search:
    def __init__(self, conversion: Path, lengths: Lengths, threads: int | None, device: str):
        if threads is not None and threads < 1:
            raise HexaplaError(f"The number of threads must be 1 or more, not {threads}.")
        self._lengths = lengths
        self._device = _choose_device(device)
        on_cpu = self._device == "cpu"
        has_int8 = on_cpu and "int8" in ctranslate2.get_supported_compute_types("cpu")
        self.workers = (threads or _usable_cores()) if on_cpu else 1
        # A batch to each core is faster than all cores on a batch, and sums in a fixed order.
        self._engine = ctranslate2.Translator(
            str(conversion),
            self._device,
            compute_type="int8" if has_int8 else "float32",
            inter_threads=self.workers,
            intra_threads=1,
            max_queued_batches=-1,
        )

    def start(
        self, queries: Sequence[Query], settings: Settings
    ) -> Callable[[], list[list[Hypothesis]]]:
        """Starts decoding in the background. The function returned waits for the results."""
        pending = {}
        for batch in self._batches(queries, settings.beam):
            results = self._submit([queries[index] for index in batch], settings)
            pending.update(zip(batch, results, strict=True))

        def finish() -> list[list[Hypothesis]]:
            found = [self._sound(query, pending[i]) for i, query in enumerate(queries)]
            retries = {
                index: self._submit([queries[index]], settings, _LONGEST_REPEAT)[0]
                for index, hypotheses in enumerate(found)
                if not hypotheses
            }
            for index, retry in retries.items():
                found[index] = [self._cut(queries[index], h) for h in _hypotheses(retry)]
            return found

        return finish

    def _batches(self, queries: Sequence[Query], beam: int) -> Iterator[list[int]]:
        """Longest first, so that the last batches, which leave cores idle, are quick."""
        for attention in (True, False):
            chosen = (i for i, query in enumerate(queries) if query.needs_attention == attention)
            order = sorted(chosen, key=lambda i: -len(queries[i].pieces))
            start = 0
            while start < len(order):
                width = (len(queries[order[start]].pieces) + 1) * beam
                size = max(1, _BATCH_PIECES[self._device] // width)
                yield order[start : start + size]
                start += size

    def _submit(self, batch: list[Query], settings: Settings, no_repeat: int = 0) -> list[Any]:
        return self._engine.translate_batch(
            [query.pieces for query in batch],
            asynchronous=True,
            beam_size=settings.beam,
            num_hypotheses=settings.count,
            return_scores=settings.scored,
            return_attention=batch[0].needs_attention,
            no_repeat_ngram_size=no_repeat,
            max_input_length=0,
            max_decoding_length=self._limit(batch[0]),
        )

    def _limit(self, query: Query) -> int:
        return self._lengths.output_limit(len(query.pieces) + 1)

    def _sound(self, query: Query, pending: Any) -> list[Hypothesis]:
        """The hypotheses that end by themselves and do not loop; none unless the best is one."""
        hypotheses = _hypotheses(pending)
        sound = [
            hypothesis
            for hypothesis in hypotheses
            if len(hypothesis.pieces) < self._limit(query)
            and runaway_start(hypothesis.pieces, query.pieces) is None
        ]
        return sound if sound and sound[0] is hypotheses[0] else []

    def _cut(self, query: Query, hypothesis: Hypothesis) -> Hypothesis:
        end = runaway_start(hypothesis.pieces, query.pieces)
        return Hypothesis(hypothesis.pieces[:end], hypothesis.score, hypothesis.attention[:end])


def _hypotheses(pending: Any) -> list[Hypothesis]:
    result = pending.result()
    pieces = result.hypotheses
    scores = result.scores or [0.0] * len(pieces)
    attention = result.attention or [[]] * len(pieces)
    return list(map(Hypothesis, pieces, scores, attention))


def _choose_device(device: str) -> str:
    if device not in DEVICES:
        raise HexaplaError(f"'{device}' is not a device. {suggestion(device, DEVICES)}")
    if device != "cpu" and ctranslate2.get_cuda_device_count():
        return "cuda"
    if device == "cuda":
        raise HexaplaError("The device is 'cuda', but no CUDA GPU was found. Use 'cpu' or 'auto'.")
    return "cpu"


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
