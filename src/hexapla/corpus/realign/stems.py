"""The beginnings and ends of the words in each verse, as numbers, in any script."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

STEM_BITS = 22
_STEM_LETTERS = 5
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Occurrences(NamedTuple):
    """Which items, such as stems, each verse has: sorted by verse, and each pair once."""

    verse: Integers
    item: Integers

    @classmethod
    def of(cls, verse: Integers, item: Integers) -> "Occurrences":
        keys, _ = counted(verse << STEM_BITS | item)
        return cls(keys >> STEM_BITS, keys & (2**STEM_BITS - 1))

    def where(self, keep: NDArray[np.bool_]) -> "Occurrences":
        return Occurrences(self.verse[keep], self.item[keep])


def counted(keys: Integers) -> tuple[Integers, Integers]:
    """The distinct keys in order, and how often each occurs."""
    keys = np.sort(keys)
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[starts], np.diff(starts, append=len(keys))


def matches(keys: Integers, table: Integers) -> tuple[Integers, Integers]:
    """The indices of every pair of a key and an equal entry of a sorted table."""
    first = np.searchsorted(table, keys)
    sizes = np.searchsorted(table, keys, side="right") - first
    offsets = np.repeat(first - (np.cumsum(sizes) - sizes), sizes)
    return np.repeat(np.arange(len(keys)), sizes), offsets + np.arange(len(offsets))


def stems_of(verses: Sequence[str]) -> Occurrences:
    """Both ends of each word count, since some languages inflect at the front."""
    text = "\n".join(["", *verses, ""]).lower()
    codes = np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)
    # 1 for a letter; 2 for an ideograph, which is a word of its own.
    kinds = np.zeros(codes.max() + 1, dtype=np.int8)
    for code in np.flatnonzero(np.bincount(codes)):
        is_letter = unicodedata.category(chr(code))[0] in "LMN"
        kinds[code] = is_letter + unicodedata.name(chr(code), "").startswith("CJK UNIFIED")
    kind = kinds[codes]
    joined = (kind[1:] == 1) & (kind[:-1] == 1)
    starts = np.flatnonzero((kind[1:] > 0) & ~joined) + 1
    ends = np.flatnonzero((kind[:-1] > 0) & ~joined) + 1
    verse = np.searchsorted(np.flatnonzero(codes == ord("\n")), starts) - 1
    long = ends - starts > _STEM_LETTERS
    starts = np.concatenate([starts, ends[long] - _STEM_LETTERS])
    sizes = np.concatenate([ends, ends[long]]) - starts
    hashes = np.zeros(len(starts), dtype=np.uint64)
    for offset in range(_STEM_LETTERS):
        hashes += codes.take(starts + offset, mode="clip") * (offset < sizes)
        hashes *= _MULTIPLIER
    stems = (hashes >> np.uint64(64 - STEM_BITS)).astype(np.int64)
    return Occurrences.of(np.concatenate([verse, verse[long]]), stems)
