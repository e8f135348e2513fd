"""BPE-dropout (Provilkov et al., 2020) for a whole corpus at once.

At each step a word loses each possible merge with the given probability, takes the best one left,
and is finished when none is left. A merge makes a word one symbol shorter, so all words of one
length take their step together, as rows of one array, from the longest words to the shortest.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from hexapla.segment.bpe import END, Bpe, blocks, piece_of
from hexapla.segment.marks import units
from hexapla.text import chunks

Numbers = NDArray[np.int32]

_NO_MERGE = np.iinfo(np.int32).max
_LINES_AT_ONCE = 4096


class DropoutSampler:
    def __init__(
        self, bpe: Bpe, lines: Iterable[str], edge_apostrophes: bool, dropout: float
    ) -> None:
        self._dropout = dropout
        ids: defaultdict[str, int] = defaultdict(count().__next__)
        merges = np.array([(ids[a], ids[b], ids[a + b]) for a, b in bpe.ranks], np.int64)
        keys = merges[:, 0] << 32 | merges[:, 1]
        self._key_ranks = np.argsort(keys).astype(np.int32)
        self._keys = keys[self._key_ranks]
        self._merged = merges[:, 2].astype(np.int32)

        # Each distinct block of symbols is stored once, and the corpus as a row of their numbers.
        block_ids: defaultdict[tuple[int, ...], int] = defaultdict(count().__next__)
        by_chunk: dict[str, list[int]] = {}
        corpus: list[int] = []
        line_starts = [0]
        for line in lines:
            for chunk in chunks(line):
                if chunk not in by_chunk:
                    by_chunk[chunk] = [
                        block_ids[tuple(map(ids.__getitem__, block))]
                        for text, is_word in units(chunk, edge_apostrophes)
                        for block in (blocks(text) if is_word else [[text + END]])
                    ]
                corpus += by_chunk[chunk]
            line_starts.append(len(corpus))
        self._corpus = np.array(corpus, np.int32)
        self._line_starts = np.array(line_starts)
        self._pieces = np.array([piece_of(symbol) for symbol in ids], object)
        self._lengths = np.array([len(block) for block in block_ids], np.int32)
        self._starts = np.cumsum(self._lengths) - self._lengths
        self._symbols = np.array([symbol for block in block_ids for symbol in block], np.int32)
        self._ranks = self._rank(self._symbols[:-1], self._symbols[1:])

    def __call__(self, seed: int) -> list[list[str]]:
        random = np.random.default_rng(seed)
        lines: list[list[str]] = []
        for first in range(0, len(self._line_starts) - 1, _LINES_AT_ONCE):
            starts = self._line_starts[first : first + _LINES_AT_ONCE + 1]
            words = self._corpus[starts[0] : starts[-1]]
            finished = list(self._merge(words, random))
            offsets = np.zeros(len(words) + 1, np.int64)
            for places, symbols in finished:
                offsets[places + 1] = symbols.shape[1]
            offsets = offsets.cumsum()
            flat = np.empty(offsets[-1], np.int32)
            for places, symbols in finished:
                flat[offsets[places, None] + np.arange(symbols.shape[1])] = symbols
            pieces = self._pieces[flat].tolist()
            lines += (pieces[a:b] for a, b in pairwise(offsets[starts - starts[0]].tolist()))
        return lines

    def _merge(
        self, words: Numbers, random: np.random.Generator
    ) -> Iterator[tuple[NDArray[np.intp], Numbers]]:
        """For each final length, the places of the words that end up so long, and their symbols."""
        lengths = self._lengths[words]
        longest = int(lengths.max(initial=1))
        places = np.empty(0, np.intp)
        symbols = np.empty((0, longest), np.int32)
        ranks = np.empty((0, longest - 1), np.int32)
        for length in range(longest, 0, -1):
            joining = np.flatnonzero(lengths == length)
            columns = self._starts[words[joining], None] + np.arange(length)
            places = np.concatenate([places, joining])
            symbols = np.concatenate([symbols, self._symbols[columns]])
            if length == 1:
                yield places, symbols
                return
            ranks = np.concatenate([ranks, self._ranks[columns[:, :-1]]])
            dropped = random.random(ranks.shape, np.float32) < self._dropout
            offered = np.where(dropped, _NO_MERGE, ranks)
            at = offered.argmin(axis=1)
            best = offered[np.arange(len(at)), at]
            going = best != _NO_MERGE
            yield places[~going], symbols[~going]
            places = places[going]
            symbols, ranks = self._step(symbols[going], ranks[going], at[going], best[going])

    def _step(
        self, symbols: Numbers, ranks: Numbers, at: NDArray[np.intp], merges: Numbers
    ) -> tuple[Numbers, Numbers]:
        """Each row after its merge, with the ranks of the two new pairs looked up."""
        before = np.arange(ranks.shape[1]) < at[:, None]
        symbols = np.where(before, symbols[:, :-1], symbols[:, 1:])
        symbols[np.arange(len(at)), at] = self._merged[merges]
        ranks = np.where(before[:, :-1], ranks[:, :-1], ranks[:, 1:])
        for column in (at - 1, at):
            rows = np.flatnonzero((column >= 0) & (column < ranks.shape[1]))
            inside = column[rows]
            ranks[rows, inside] = self._rank(symbols[rows, inside], symbols[rows, inside + 1])
        return symbols, ranks

    def _rank(self, left: Numbers, right: Numbers) -> Numbers:
        keys = left.astype(np.int64) << 32 | right
        found = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[found] == keys, self._key_ranks[found], _NO_MERGE)
