"""Dividing words into syllables with a compiled table, which needs no pynini to run."""

import unicodedata
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import pairwise

import regex

from hexapla.segment.marks import MARK
from hexapla.text import fold_letters

BREAK = "|"
OTHER = "?"
"""Stands for every letter that the description does not name."""

# A letter keeps its marks and joiners, and the consonant that a virama ties to it.
_LETTER = regex.compile(r".(?:\p{ccc=Virama}\u200d?\p{L}|[\p{M}\u200c\u200d])*")

_Breaks = tuple[int, "_Breaks"] | None


def letters_of(word: str) -> list[str]:
    return list(word) if word.isalnum() else _LETTER.findall(word)


def without_marks(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def symbol_of(letter: str, named: Container[str]) -> str:
    """The letter as a description names it, shedding its marks one by one until it is found."""
    parts = unicodedata.normalize("NFD", letter)[:4]
    forms = (fold_letters(parts[:length]) for length in range(len(parts), 0, -1))
    return next((form for form in forms if form in named), OTHER)


class Syllabifier:
    """Runs the automaton that accepts each word with breaks in the right places, and no other."""

    def __init__(self, states: Sequence[str], final: Sequence[int]) -> None:
        """Each state lists its arcs as `symbol:target`. The first state is the start."""
        self._arcs = [
            {symbol: int(target) for symbol, target in (arc.split(":") for arc in state.split())}
            for state in states
        ]
        self._after_break = [
            self._arcs[arcs[BREAK]] if BREAK in arcs else {} for arcs in self._arcs
        ]
        self._final = set(final)
        named = set().union(*self._arcs)
        self._symbol = lru_cache(maxsize=4096)(lambda letter: symbol_of(letter, named))

    def split(self, word: str) -> list[str]:
        letters = letters_of(word)
        edges = [0, *self._breaks(letters), len(letters)]
        syllables = ("".join(letters[start:end]) for start, end in pairwise(edges))
        return f"{MARK} {MARK}".join(syllables).split(" ")

    def _breaks(self, letters: list[str]) -> list[int]:
        # A word has one division, so no two paths meet in a state, and one path ends well.
        paths: dict[int, _Breaks] = {0: None}
        for place, symbol in enumerate(map(self._symbol, letters)):
            longer = {}
            for state, breaks in paths.items():
                if (target := self._arcs[state].get(symbol)) is not None:
                    longer[target] = breaks
                if (target := self._after_break[state].get(symbol)) is not None:
                    longer[target] = (place, breaks)
            paths = longer
        breaks = next((paths[state] for state in paths if state in self._final), None)
        places = []
        while breaks:
            place, breaks = breaks
            places.append(place)
        return places[::-1]
