"""Cuts a line into passages no longer than those that the model was trained on."""

from collections.abc import Callable, Iterator

import regex

from hexapla.decode.carrying import Source
from hexapla.model.conversion import Lengths
from hexapla.sources.sentences import split_sentences

Prepare = Callable[[str], Source]

_SMALLEST_LIMIT = 8
# Best first: after a strong stop, after any stop, at a space, between two characters.
_CUTS = [
    regex.compile(pattern)
    for pattern in (r"[;:؛] |[；：]", r"\p{Terminal_Punctuation}\p{P}* |[，、—]", " ", r"\X", ".")
]


def passages(line: str, prepare: Prepare, lengths: Lengths) -> Iterator[Source]:
    """Each sentence. Apart, a small model translates them better than as a verse."""
    limit = max(lengths.longest_source, _SMALLEST_LIMIT)
    for sentence in split_sentences(line) or [line]:
        yield from _halved(sentence, prepare, limit)


def _halved(text: str, prepare: Prepare, limit: int) -> Iterator[Source]:
    passage = prepare(text)
    if (len(passage.pieces) <= limit and not passage.is_crowded) or len(text) == 1:
        yield passage
    else:
        cut = _best_cut(text)
        for half in (text[:cut].rstrip(" "), text[cut:].lstrip(" ")):
            yield from _halved(half, prepare, limit)


def _best_cut(text: str) -> int:
    middle = len(text) / 2
    for pattern in _CUTS:
        ends = [match.end() for match in pattern.finditer(text)]
        if central := [end for end in ends if abs(end - middle) <= 0.7 * middle]:
            break
    return min(central, key=lambda end: abs(end - middle))
