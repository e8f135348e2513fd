"""Translates the lines of concurrent requests together."""

import threading
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

from hexapla.decode.translator import Translation, Translator
from hexapla.direction import Direction
from hexapla.errors import HexaplaError

MOST_WAITING = 512
_BATCH_CHARACTERS = 20_000


class Busy(HexaplaError):
    """More requests are waiting than could be answered soon."""


class _Request(NamedTuple):
    lines: list[str]
    direction: Direction
    n_best: int
    answer: Future[list[list[Translation]]]


class Batcher:
    """A free core takes what is waiting, so a lone request never waits for company."""

    def __init__(self, translator: Translator, beam: int | None) -> None:
        self._translator = translator
        self._beam = beam
        self._waiting: deque[_Request] = deque()
        self._lock = threading.Lock()
        self._workers = ThreadPoolExecutor(translator.threads)

    def submit(
        self, lines: list[str], direction: Direction, count: int
    ) -> Future[list[list[Translation]]]:
        request = _Request(lines, direction, count, Future())
        with self._lock:
            if len(self._waiting) >= MOST_WAITING:
                raise Busy("The server is busy. Try again shortly.")
            self._waiting.append(request)
        self._workers.submit(self._answer_batch)
        return request.answer

    def _take_batch(self) -> list[_Request]:
        """The oldest request, and those after it that ask for the same kind of answer."""
        batch: list[_Request] = []
        size = 0
        with self._lock:
            for _ in range(len(self._waiting)):
                request = self._waiting.popleft()
                first = batch[0] if batch else request
                alike = (request.direction, request.n_best) == (first.direction, first.n_best)
                if not alike or size >= _BATCH_CHARACTERS:
                    self._waiting.append(request)
                elif request.answer.set_running_or_notify_cancel():
                    batch.append(request)
                    size += sum(map(len, request.lines))
        return batch

    def _answer_batch(self) -> None:
        if not (batch := self._take_batch()):
            return
        lines = [line for request in batch for line in request.lines]
        (source, to), count = batch[0].direction, batch[0].n_best
        try:
            results = self._translator.alternatives(
                lines, count, source=source, to=to, beam=self._beam, padded=True
            )
            found = iter(list(results))
        except Exception as error:
            for request in batch:
                request.answer.set_exception(error)
        else:
            for request in batch:
                request.answer.set_result(list(islice(found, len(request.lines))))
