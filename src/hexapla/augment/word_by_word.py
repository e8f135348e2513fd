"""Translates text with a dictionary alone, a word at a time (Nag et al. 2020)."""

import random
from collections import defaultdict
from collections.abc import Iterable

from hexapla.text import around_words, capitalised, fold_letters, normalise


def translate_word_by_word(
    lines: Iterable[str], words: Iterable[tuple[str, str]], seed: int
) -> tuple[list[str], float]:
    """Each line with its words replaced, and the share of words that were unknown.

    A word with several translations gets a random one each time. Unknown words, numbers and
    punctuation are copied. A line's result depends on the seed, and not on other lines.
    """
    dictionary = _Candidates(words)
    translations = []
    chance = random.Random()
    total = unknown = 0
    for line in lines:
        chance.seed(f"{seed}\t{line}")
        parts = around_words(line)
        starts_with_capital = len(parts) > 1 and parts[1][0].isupper()
        for index in range(1, len(parts), 2):
            candidates = dictionary[parts[index]]
            if candidates is None:
                continue
            total += 1
            if candidates:
                parts[index] = candidates[int(chance.random() * len(candidates))]
            else:
                unknown += 1
        if starts_with_capital:
            parts[1] = capitalised(parts[1])
        translations.append(normalise("".join(parts)))
    return translations, unknown / total if total else 0.0


class _Candidates(dict[str, list[str] | None]):
    """The translations of a word as written, in its case. A number, being no word, has None."""

    def __init__(self, words: Iterable[tuple[str, str]]):
        self.entries: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for word, translation in words:
            self.entries[fold_letters(word)].add((word, translation))

    def __missing__(self, word: str) -> list[str] | None:
        entries = self.entries.get(fold_letters(word), set())
        # "May" is the month where the dictionary has both, and "may" is not.
        alike = {entry for entry in entries if entry[0][0].isupper() == word[0].isupper()}
        candidates = sorted({_in_case_of(word, *entry) for entry in alike or entries})
        self[word] = candidates if candidates or any(map(str.isalpha, word)) else None
        return self[word]


def _in_case_of(word: str, entry: str, translation: str) -> str:
    """The translation, with the capitals that the text adds to the dictionary's entry."""
    if len(word) > 1 and word.isupper() and not entry.isupper():
        return translation.upper()
    if word[0].isupper() and not entry[0].isupper():
        return capitalised(translation)
    return translation
