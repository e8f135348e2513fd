"""Lines from a pipe or a keyboard, whose next line may be long in coming."""

import queue
import threading
import time
from collections.abc import Iterable, Iterator

_PATIENCE_SECONDS = 0.03
_READ_AHEAD_LINES = 512


def bursts(lines: Iterable[str]) -> Iterator[Iterator[str]]:
    """Runs of lines that arrive together. Read each to its end before taking the next.

    A translator reads ahead, so it must be told when to stop waiting and answer.
    """
    # None marks the end; an error is raised after the lines that came before it.
    arrivals: queue.Queue[str | Exception | None] = queue.Queue(_READ_AHEAD_LINES)
    held: list[Exception | None] = []

    def read() -> None:
        try:
            for line in lines:
                arrivals.put(line)
            arrivals.put(None)
        except Exception as error:
            arrivals.put(error)

    def burst(item: str | Exception | None) -> Iterator[str]:
        patience = _PATIENCE_SECONDS
        while isinstance(item, str):
            yield item
            start = time.monotonic()
            try:
                item = arrivals.get(timeout=max(patience, 0))
            except queue.Empty:
                return
            patience -= time.monotonic() - start
        held.append(item)

    threading.Thread(target=read, daemon=True).start()
    while not held:
        yield burst(arrivals.get())
    if held[0]:
        raise held[0]
