"""Finds what a user should look at: odd characters, editorial marks and suspicious pairs."""

import math
import statistics
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import regex

from hexapla.corpus.examples import Example
from hexapla.corpus.filtering import is_copy
from hexapla.corpus.tables import Row
from hexapla.corpus.word_counts import WordCounts

# A character is rare if the text has this many characters for each time that it occurs.
RARE = 500_000
# In standard deviations from the usual difference in length.
SUSPICIOUS_LENGTH = 5

_KINDS_OF_CHARACTER = {
    "Cc": "control character",
    "Cf": "invisible",
    "Co": "private use",
    "Cn": "not in Unicode",
    "Zs": "unusual space",
    "Sk": "accent on its own",
}
# Each mark as a pattern for `remove`.
_MARKUP = [
    regex.compile(pattern)
    for pattern in (r"\\\+?[a-z]+\d?\*?", r"</?[A-Za-z]+/?>", r"&#?\w+;", r"[¶†‡]", r"\*+")
]
_NUMBER_IN_BRACKETS = regex.compile(r"[(\[{<]\p{L}{0,3}\d+(?:[-:.,]\d+)*[)\]}>]")
# Outside Bibles, (1920) is a year and (CH4) a gas.
_MARK_IN_PROSE = regex.compile(r"\[\d+\]|.\p{L}+\d+[-:]\d+.")


def odd_characters(counts: WordCounts) -> Iterator[Row]:
    """Rows of code point, name, why it is odd, how often it occurs, and an example."""
    by_count = defaultdict(list)
    for chunk, count in counts.chunks.items():
        by_count[count].append(chunk)
    characters: Counter[str] = Counter()
    for count, chunks in by_count.items():
        characters.update({c: n * count for c, n in Counter("".join(chunks)).items()})
    scripts: Counter[str] = Counter()
    for character in filter(str.isalpha, characters):
        scripts[_script(character)] += characters[character]
    total, letters = characters.total(), scripts.total()
    odd = {}
    for character, count in sorted(characters.items()):
        category = unicodedata.category(character)
        if character == "\ufffd":
            odd[character] = "lost in a change of encoding"
        elif category in _KINDS_OF_CHARACTER:
            odd[character] = _KINDS_OF_CHARACTER[category]
        elif category in ("Ll", "Lu", "Lo") and scripts[_script(character)] * 100 < letters:
            odd[character] = "from another script"
        elif count * RARE < total and not characters[character.lower()] * RARE >= total:
            odd[character] = "rare"
    examples = {
        character: chunk
        for chunk in reversed(counts.chunks)
        if not odd.keys().isdisjoint(chunk)
        for character in chunk
    }
    for character, why in sorted(odd.items(), key=lambda item: -characters[item[0]]):
        name = unicodedata.name(character, "").lower()
        example = examples[character]
        start = max(0, example.index(character) - 20)
        code = f"U+{ord(character):04X}"
        yield [code, name, why, characters[character], example[start : start + 40]]


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def editorial_marks(counts: WordCounts, is_bible: bool) -> Iterator[Row]:
    """Rows of an example, how many marks are like it, and the setting that removes them."""
    found: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for chunk, count in counts.chunks.items():
        if not chunk.strip(".,;:!?“”‘’\"'").isalpha():
            for pattern, mark in _marks(chunk, is_bible):
                found[pattern] += count
                examples.setdefault(pattern, mark)
    for pattern, count in found.most_common():
        yield [examples[pattern], count, f"remove: ['{pattern}']"]


def _marks(chunk: str, is_bible: bool) -> Iterator[tuple[str, str]]:
    for markup in _MARKUP:
        for mark in markup.findall(chunk):
            yield markup.pattern, mark
    for match in _NUMBER_IN_BRACKETS.finditer(chunk):
        if is_bible or _MARK_IN_PROSE.fullmatch(match[0]):
            shape = regex.sub(r"[().\[\]{}]", r"\\\g<0>", match[0])
            yield regex.sub(r"\d+", r"\\d+", shape), match[0]


def suspicious_pairs(examples: Sequence[Example]) -> Iterator[tuple[Example, str]]:
    """Pairs whose lengths are far apart for their corpus, the worst first, and then copies."""
    if not examples:
        return
    usual = statistics.median(len(e.second) / len(e.first) for e in examples)
    # A difference in length grows with the root of the length (Gale and Church 1993).
    differences = [
        abs(len(e.first) * usual - len(e.second)) / math.sqrt(len(e.first) * usual + len(e.second))
        for e in examples
    ]
    deviation = max(1.4826 * statistics.median(differences), 0.5)
    far = [
        (difference, example)
        for difference, example in zip(differences, examples, strict=True)
        if difference > SUSPICIOUS_LENGTH * deviation
    ]
    for _, example in sorted(far, reverse=True):
        yield example, "lengths differ"
    for example in examples:
        # The cheap test spares most pairs the dear one.
        same_start = example.first.lstrip("\"'“‘«(")[:3].casefold() in example.second.casefold()
        if same_start and is_copy(example):
            yield example, "both sides are the same"
