"""Replays an update as one CUDA graph: launching a small model's kernels takes longer than they."""

import gc
from collections import Counter
from collections.abc import Callable

import torch

from hexapla.train.fast.batches import Batch

# Libraries set themselves up on a first run, which cannot be recorded.
_PLAIN_RUNS = 3


class Graphed:
    """Calls `update`, or replays it if batches of this shape are common."""

    def __init__(self, update: Callable[[Batch], None]) -> None:
        self._update = update
        self._runs: Counter[tuple[torch.Size, ...]] = Counter()
        self._graphs: dict[tuple[torch.Size, ...], tuple[torch.cuda.CUDAGraph, Batch]] = {}
        # No graph leaves anything in the pool for later, so all can share it.
        self._pool = torch.cuda.graph_pool_handle()
        self._stream = torch.cuda.Stream()

    def __call__(self, batch: Batch) -> None:
        shape = tuple(part.shape for part in batch)
        self._runs[shape] += 1
        if self._runs[shape] <= _PLAIN_RUNS:
            self._stream.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(self._stream):
                self._update(batch)
            torch.cuda.current_stream().wait_stream(self._stream)
            return
        if shape not in self._graphs:
            # Freeing an earlier learner's graphs in mid-recording would spoil it.
            gc.collect()
            graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph, pool=self._pool, stream=self._stream):
                self._update(batch)
            self._graphs[shape] = graph, batch
        graph, inputs = self._graphs[shape]
        for recorded, part in zip(inputs, batch, strict=True):
            recorded.copy_(part)
        graph.replay()
