"""Compiling a description of syllables with pynini.

Three transducers are composed: letters to sounds (a digraph or a diphthong is one sound), a rewrite
rule that inserts breaks between sounds, and sounds back to letters. The result only inserts breaks,
so its output side says everything, and is kept as a minimal automaton.
"""

import math
from collections.abc import Iterable
from typing import Any

import pynini
from pynini import Fst
from pynini.lib.pynutil import delete, insert

from hexapla.config.syllables import Syllables
from hexapla.segment.syllables import BREAK, OTHER, letters_of, symbol_of

_START = "^"
_FIRST_LABEL = 0x100


def compile_syllables(description: Syllables) -> dict[str, Any]:
    """The arguments of a `Syllabifier`."""
    with pynini.default_token_type("utf8"):
        grammar = _Grammar(description)
        transducer = grammar.read_sounds() @ grammar.insert_breaks() @ grammar.spell
        return grammar.table(transducer.project("output").optimize())


def _any_of(options: Iterable[Any]) -> Fst:
    return pynini.union(Fst(), *options).optimize()


class _Grammar:
    def __init__(self, description: Syllables) -> None:
        self.description = description
        nuclei = [*description.vowels, *description.diphthongs]
        whole = [*nuclei, *description.consonants, *description.syllabic]
        named = {letter for entry in whole + description.onsets for letter in letters_of(entry)}
        letters = sorted({*named, OTHER, "'"})
        # A marked vowel that is named only within a longer entry is still a vowel.
        nuclei += [letter for letter in letters if symbol_of(letter, whole) in nuclei]
        self.sounds = sorted({*letters, *whole})
        # One character labels each symbol; a sound of one letter shares that letter's label.
        symbols = [BREAK, _START, *self.sounds]
        self.label = {symbol: chr(_FIRST_LABEL + n) for n, symbol in enumerate(symbols)}
        self.letter = self.one_of(letters)
        self.sound = self.one_of(self.sounds)
        self.vowel = self.one_of(nuclei)
        self.consonant = self.one_of(sorted(set(self.sounds) - set(nuclei)))
        spellings = [pynini.cross(self.label[sound], self.spelt(sound)) for sound in self.sounds]
        self.spell = _any_of([*spellings, self.label[BREAK]]).star.optimize()

    def one_of(self, symbols: Iterable[str]) -> Fst:
        return _any_of(self.label[symbol] for symbol in symbols)

    def spelt(self, text: str) -> str:
        return "".join(self.label[letter] for letter in letters_of(text))

    def sounds_spelt(self, letters: Fst) -> Fst:
        return (self.spell @ letters).project("input").optimize()

    def read_sounds(self) -> Fst:
        """Letters to sounds, taking the longest sound at each place from the left."""
        spellings = {sound: self.spelt(sound) for sound in self.sounds}
        too_short = []
        for sound, own in spellings.items():
            rests = [s[len(own) :] for s in spellings.values() if s != own and s.startswith(own)]
            if rests:
                more = self.sounds_spelt(_any_of(rests) + self.letter.star)
                too_short.append(self.label[sound] + more)
        longest = self.sound.star - (self.sound.star + _any_of(too_short)).optimize()
        return (pynini.invert(self.spell) @ longest).optimize()

    def insert_breaks(self) -> Fst:
        description, start, gap = self.description, self.label[_START], self.label[BREAK]
        if description.rule == "each-letter":
            return self.rewrite(insert(gap), self.sound, self.sound)
        apostrophe = self.one_of([] if "'" in description.consonants else ["'"])
        clusters = self.sounds_spelt(_any_of(map(self.spelt, description.onsets)))
        onset = (self.consonant - apostrophe) | clusters
        syllabic = self.one_of(description.syllabic)
        after_nucleus = (self.vowel | start + syllabic) + self.consonant.star
        if description.rule == "maximal-onset":
            onset = onset.ques
        # The left context sees the breaks already made, so a cluster gets only its earliest one.
        # A break at the start shows that a syllabic consonant there begins a legal onset.
        breaks = self.rewrite(insert(gap), after_nucleus | start, onset + self.vowel)
        if description.rule == "maximal-onset":
            breaks @= self.rewrite(insert(gap), self.vowel, syllabic + self.consonant.star + gap)
        unmarked = delete(start + pynini.accep(gap).ques) + self.sound + (self.sound | gap).star
        return (insert(start) + self.sound.star) @ breaks @ unmarked

    def rewrite(self, change: Fst, left: Fst, right: Fst) -> Fst:
        anything = _any_of(self.label.values()).star
        return pynini.cdrewrite(change, left.optimize(), right.optimize(), anything, "ltr")

    def table(self, automaton: Fst) -> dict[str, Any]:
        """States numbered in the order met, so that equal automata give equal tables."""
        symbols = {ord(label): symbol for symbol, label in self.label.items()}
        met = [automaton.start()]
        numbers = {automaton.start(): 0}
        states = []
        for state in met:
            arcs = sorted((symbols[arc.ilabel], arc.nextstate) for arc in automaton.arcs(state))
            for _, target in arcs:
                if target not in numbers:
                    numbers[target] = len(met)
                    met.append(target)
            states.append(" ".join(f"{symbol}:{numbers[target]}" for symbol, target in arcs))
        final = [n for n, state in enumerate(met) if float(automaton.final(state)) < math.inf]
        return {"states": states, "final": final}
