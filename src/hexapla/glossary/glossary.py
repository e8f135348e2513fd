"""Decides which words of a sentence go into placeholders, and what comes out in their place."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import regex
from rapidfuzz.process import extractOne

from hexapla.glossary.placeholders import PLACEHOLDERS, Dealer, Kind
from hexapla.glossary.respelling import Rules, likeness, respelt
from hexapla.text import APOSTROPHES, WORD, capitalised, fold_letters

SHORTEST_STEM = 4
LONGEST_WORD = 40
"""In letters. Nothing is gained by searching for the stem or the likes of a longer one."""
_LEAST_STEM_SHARE = 0.4
ALIKE = 0.6
"""The least likeness of two words that can be taken for the same."""
SHORTEST_COGNATE = 6
_COGNATE_LIKENESS, _NAME_LIKENESS = 0.8, 0.9
_OPENING = 3
# What comes before a word that is in capitals whether or not it is a name.
_OPENS_SPEECH = regex.compile(r"""[.!?:"'\p{Pi}\p{Ps}¿¡—] ?$""")
_WITHIN_A_NAME = (" ", "-")
_WITHIN_A_NUMBER = (".", ",", ":", "/", "-")
_ELISION = regex.compile(rf"(\w{{1,6}}[{APOSTROPHES}])(\w{{4,}})")
_ADDRESS = (
    r"(?:[a-z]{2,8}://|www\.)[^\s<>\"“”]*[\w/]"
    r"|(?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[\w-]+)+"
    r"|(?<![\w.-])(?:[\w-]++\.)+(?:com|org|net|edu|gov)\b(?:[./][^\s<>\"“”]*[\w/])?"
)
# An address, or a number with separators, passes whole, whichever of its parts the model knows.
_AROUND_UNITS = regex.compile(rf"({_ADDRESS}|\d++(?:[.,:]\d++)++(?!\w)|{WORD.pattern})")


class Gloss(NamedTuple):
    kind: Kind
    text: str


@dataclass(frozen=True, eq=False)
class Glossary:
    """One direction's. Source words are in the form that `fold_letters` gives."""

    names: dict[str, str]
    """For the verses' names, which the same letters in lower case are not."""
    words: dict[str, str]
    """With `names`, the translations that the model has seen too seldom to learn."""
    known: frozenset[str]
    """The other words of the training text, which are left to the model."""
    stems: dict[str, str]
    """The translation of any new word that holds this stem, or "" if the model knows the stem."""
    prefixes: frozenset[str]
    suffixes: frozenset[str]
    """With `prefixes`, what may stand around a stem."""
    openings: frozenset[str]
    """How common words begin, and names do not."""
    triples: frozenset[str]
    """The runs of three letters that the source language has."""
    name_rules: Rules
    word_rules: Rules | None
    """None if the languages share few words: a likeness is then most often chance."""
    target_names: list[str]
    target_words: list[str]
    """The commonest first, as are `target_names`."""

    def hide(self, sentence: str) -> tuple[str, dict[str, str]]:
        """The sentence with placeholders, and the translation that each stands for."""
        parts, dealer = _AROUND_UNITS.split(sentence), Dealer()
        fills: dict[str, str] = {}
        open_name = None
        for at in range(1, len(parts), 2):
            is_first = at == 1 or bool(_OPENS_SPEECH.search(parts[at - 1][-2:]))
            kept, gloss = self._look_up(parts[at], is_first)
            if gloss and open_name and not kept and _continues(parts[at - 1], gloss):
                fills[open_name] += parts[at - 1] + gloss.text
                parts[at - 1] = parts[at] = ""
            elif gloss and (placeholder := dealer.deal(gloss.kind)):
                parts[at], fills[placeholder] = kept + placeholder, gloss.text
                open_name = placeholder if gloss.kind == Kind.NAME else None
            else:
                open_name = None
        return "".join(parts), fills

    def entry(self, folded: str, as_name: bool = True) -> Gloss | None:
        text = (as_name and self.names.get(folded)) or self.words.get(folded)
        return Gloss(Kind.NAME if text[0].isupper() else Kind.WORD, text) if text else None

    @lru_cache(maxsize=1 << 16)  # noqa: B019 (a process loads few glossaries)
    def _look_up(self, word: str, is_first: bool) -> tuple[str, Gloss | None]:
        """Any start of the word that stays as it is, and a gloss for the rest."""
        folded = fold_letters(word)
        if folded in self.known:
            return "", None
        if entry := self.entry(folded, as_name=not word[0].islower()):
            return "", entry
        is_word = len(word) <= LONGEST_WORD and WORD.fullmatch(word)
        if not is_word or any(c.isdigit() or c in PLACEHOLDERS for c in word):
            return "", Gloss(Kind.NAME, word)
        # A capital in mid-sentence starts a name, as in O'Brien.
        if (is_first or word[0].islower()) and (elided := _ELISION.fullmatch(word)):
            kept, gloss = self._look_up(elided[2], False)
            return elided[1] + kept, gloss
        if word[0].isupper() and not (is_first and self._looks_common(folded)):
            return "", Gloss(Kind.NAME, self._new_name(word, folded))
        translation = self._new_word(word, folded)
        return "", Gloss(Kind.WORD, translation) if translation else None

    def _looks_common(self, folded: str) -> bool:
        return folded not in self._target_names and opening(folded) in self.openings

    def _new_name(self, word: str, folded: str) -> str:
        is_shared = folded in self._target_names or folded in self._target_words
        if is_shared or not word[1:].islower() or self._is_foreign(folded):
            return word
        guess = respelt(word.lower(), self.name_rules)
        near, _ = _nearest(guess, self._folded_names, _NAME_LIKENESS)
        return self._target_names[near] if near else capitalised(guess)

    def _new_word(self, word: str, folded: str) -> str | None:
        if folded in self._target_words and len(folded) >= SHORTEST_STEM:
            return word
        for prefix, stem, suffix in divisions(folded):
            if stem in self.stems and prefix in self.prefixes and suffix in self.suffixes:
                return self.stems[stem]
        return self._cognate(folded) or (word if self._is_foreign(folded) else None)

    def _cognate(self, folded: str) -> str | None:
        if self.word_rules is None or len(folded) < SHORTEST_COGNATE:
            return None
        guesses = dict.fromkeys([folded, respelt(folded, self.word_rules)])
        found = [_nearest(guess, self.target_words, _COGNATE_LIKENESS) for guess in guesses]
        near, _ = max(found, key=lambda match: match[1])
        return near if likeness(folded, near) >= ALIKE else None

    def _is_foreign(self, folded: str) -> bool:
        return not self.triples.issuperset(triples_in(folded))

    @cached_property
    def _target_words(self) -> frozenset[str]:
        return frozenset(self.target_words)

    @cached_property
    def _target_names(self) -> dict[str, str]:
        return {name.lower(): name for name in self.target_names}

    @cached_property
    def _folded_names(self) -> list[str]:
        return list(self._target_names)


def opening(folded: str) -> str:
    return folded[:_OPENING]


def triples_in(folded: str) -> Iterator[str]:
    padded = f" {folded} "
    return (padded[start : start + 3] for start in range(len(folded)))


def divisions(folded: str) -> Iterator[tuple[str, str, str]]:
    """Each way to take the word as a prefix, a stem and a suffix, the longest stem first."""
    shortest = max(SHORTEST_STEM, int(len(folded) * _LEAST_STEM_SHARE) + 1)
    for length in range(len(folded), shortest - 1, -1):
        for start in range(len(folded) - length, -1, -1):
            yield folded[:start], folded[start : start + length], folded[start + length :]


def _nearest(word: str, choices: list[str], least: float) -> tuple[str, float]:
    match = extractOne(word, choices, scorer=likeness, score_cutoff=least)
    return match[:2] if match else ("", 0)


def _continues(between: str, gloss: Gloss) -> bool:
    """Whether this goes on from the name or number before it, as in Liam Kelly or 250,000."""
    joiners = _WITHIN_A_NUMBER if gloss.text[0].isdigit() else _WITHIN_A_NAME
    return gloss.kind == Kind.NAME and between in joiners
