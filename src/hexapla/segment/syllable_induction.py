"""A first description of a language's syllables, guessed from its words for a linguist to edit."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise, takewhile

from hexapla.config.syllables import LONGEST_ENTRY, MOST_ENTRIES, Syllables
from hexapla.segment.syllables import letters_of, without_marks
from hexapla.text import fold_letters

# Latin with its phonetic letters, Greek and Cyrillic. Other vowels are found by their neighbours.
_KNOWN_VOWELS = set("aeiouæøœıǝəɐɑɒɔɛɜɤɨɩɪɯɵʉʊʌ" + "αεηιουω" + "аеиіоуыэюяєәөүұ")
_SOMETIMES_VOWELS = set("yvwъ")
_MARKED_CONSONANTS = ("й", "ў")
_OFF_GLIDES = set("iuyιυ")

_KNOWN_SHARE = 0.2
_LONELY_SHARE = 0.5
_VOWEL_WORDS = 0.01
_DIPHTHONG_WORDS = 0.005
_ONSET_WORDS = 0.0002

Word = tuple[str, ...]


def induce_syllables(text_words: Iterable[str]) -> Syllables:
    """Each distinct word counts once, so frequent names and particles set no pattern."""
    words = sorted({_plain(word) for word in text_words} - {()})
    letters = Counter(chain.from_iterable(words))
    caseless = sum(n for letter, n in letters.items() if unicodedata.category(letter) == "Lo")
    vowels = _vowels(words, letters) if caseless < letters.total() / 2 else set()
    if not vowels:
        return Syllables(rule="each-letter")
    pairs = Counter(
        first + second
        for word in words
        for first, second in pairwise(word)
        if {first, second} <= vowels and (first == second or second in _OFF_GLIDES)
    )
    starts = Counter(
        "".join(takewhile(lambda letter: letter not in vowels, word))
        for word in words
        if word[0] != "'" and not vowels.isdisjoint(word)
    )
    clusters = Counter({start: n for start, n in starts.items() if 1 < len(start) <= LONGEST_ENTRY})
    return Syllables(
        vowels=sorted(vowels),
        diphthongs=_common(pairs, _DIPHTHONG_WORDS * len(words)),
        consonants=[letter for letter in _MARKED_CONSONANTS if letter in letters],
        onsets=_common(clusters, _ONSET_WORDS * len(words)),
    )


def _plain(word: str) -> Word:
    """The word's letters without case or accents; nothing if it holds a digit."""
    letters = tuple(
        letter if letter in _MARKED_CONSONANTS else without_marks(letter)
        for letter in letters_of(fold_letters(word))
    )
    return letters if "".join(letters).replace("'", "a").isalpha() else ()


def _vowels(words: list[Word], letters: Counter[str]) -> set[str]:
    """The known vowels, and then one by one the letters that mostly have no vowel beside them."""
    vowels = _KNOWN_VOWELS.intersection(letters)
    known_script = sum(letters[vowel] for vowel in vowels) > _KNOWN_SHARE * letters.total()
    possible = _SOMETIMES_VOWELS if known_script else set(letters) - {"'", *_MARKED_CONSONANTS}
    contexts = Counter(
        context
        for word in words
        for context in zip(("", *word), word, (*word[1:], ""), strict=False)
        if context[1] in possible
    )
    while True:
        lonely: Counter[str] = Counter()
        for context, count in contexts.items():
            if vowels.isdisjoint(context):
                lonely[context[1]] += count
        candidates = [
            letter
            for letter, count in lonely.most_common()
            if count > max(_LONELY_SHARE * letters[letter], _VOWEL_WORDS * len(words), 2)
        ]
        if not candidates:
            return vowels
        vowels.add(candidates[0])


def _common(counts: Counter[str], least: float) -> list[str]:
    return sorted(entry for entry, n in counts.most_common(MOST_ENTRIES) if n >= max(least, 2))
