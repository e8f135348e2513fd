"""Tells a translation that is stuck in a loop from one whose source repeats itself."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from hexapla.segment.marks import undo
from hexapla.text import WORD

_LOOP = re.compile(r"(.+?)\1{2,}", re.DOTALL)
_SHORTEST_LOOP = 8
"""In pieces, over all its turns."""
_BANNED_WORDS = 3


def runaway_start(output: Sequence[str], source: Sequence[str]) -> int | None:
    """Where a loop's second turn begins, if it turns more often than the source explains."""
    for loop in _loops(output):
        if _turns(loop) > _repeats(source):
            return loop.end(1)
    return None


def banned_length(output: Sequence[str]) -> int:
    """How many pieces in a row may not recur when a runaway is translated again: a few words."""
    words = len(undo(output).split())
    return min(max(4, _BANNED_WORDS * len(output) // max(words, 1)), 16)


def _loops(pieces: Sequence[str]) -> list[re.Match[str]]:
    symbols = {piece: chr(number) for number, piece in enumerate(pieces)}
    spelt = "".join(map(symbols.__getitem__, pieces))
    return [loop for loop in _LOOP.finditer(spelt) if len(loop[0]) >= _SHORTEST_LOOP]


def _turns(loop: re.Match[str]) -> int:
    return len(loop[0]) // len(loop[1])


def _repeats(source: Sequence[str]) -> int:
    """How often the source says one thing: a pair of words anywhere, or pieces in a row."""
    pairs = Counter(pairwise(WORD.findall(undo(source).casefold())))
    return 1 + max([1, *pairs.values(), *map(_turns, _loops(source))])
