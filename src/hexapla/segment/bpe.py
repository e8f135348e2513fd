"""Applying BPE merges. With no merges, this splits words into characters."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from hexapla.segment.marks import MARK, marked_forms

END = "</w>"
"""What subword-nmt adds to the last symbol of a word."""

_LONGEST_BLOCK = 100


def blocks(word: str) -> Iterator[list[str]]:
    """A word's symbols before any merge. Merging takes quadratic time, so none crosses a block."""
    symbols = [*word[:-1], word[-1] + END]
    for start in range(0, len(symbols), _LONGEST_BLOCK):
        yield symbols[start : start + _LONGEST_BLOCK]


def piece_of(symbol: str) -> str:
    return symbol.removesuffix(END) if symbol.endswith(END) else symbol + 2 * MARK


class Bpe:
    def __init__(self, merges: Sequence[str], letters: str, punctuation: Sequence[str]) -> None:
        """Merges are lines of a subword-nmt codes file; the rest is the learnt alphabet."""
        self._letters = letters
        self._punctuation = punctuation
        pairs = (merge.split(" ") for merge in merges)
        self.ranks = {(left, right): rank for rank, (left, right) in enumerate(pairs)}

    def split(self, word: str) -> list[str]:
        return [piece_of(symbol) for block in blocks(word) for symbol in self._merged(block)]

    def inventory(self) -> set[str]:
        symbols = {letter + end for letter in self._letters for end in ("", END)}
        symbols.update(left + right for left, right in self.ranks)
        return set(map(piece_of, symbols)).union(*map(marked_forms, self._punctuation))

    def _merged(self, symbols: list[str]) -> list[str]:
        rank_of, none = self.ranks.get, len(self.ranks)
        ranks = [rank_of(pair, none) for pair in pairwise(symbols)]
        while ranks and (best := min(ranks)) < none:
            at = ranks.index(best)
            merged = symbols[at] = symbols[at] + symbols.pop(at + 1)
            del ranks[at]
            if at:
                ranks[at - 1] = rank_of((symbols[at - 1], merged), none)
            if at < len(ranks):
                ranks[at] = rank_of((merged, symbols[at + 1]), none)
        return symbols
