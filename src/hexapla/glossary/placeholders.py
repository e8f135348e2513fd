"""One-letter words that a model learns to pass on, and the text that they stand for."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum

from hexapla.segment.marks import MARK, undo
from hexapla.text import WORD, capitalised

PER_KIND = 12
"""How many of each kind a sentence can hold."""
# The end of the last private-use plane: letters to every segmentation, and in no orthography.
_FIRST = 0x10FF00


class Kind(IntEnum):
    """English puts "the" before one and not the other."""

    NAME, WORD = range(2)


PLACEHOLDERS = frozenset(map(chr, range(_FIRST, _FIRST + len(Kind) * PER_KIND)))


class Dealer:
    """Hands out one sentence's placeholders, each once."""

    def __init__(self, start: int = 0) -> None:
        """Training starts anywhere, so that the last placeholder is as well known as the first."""
        self._start = start
        self._dealt: Counter[Kind] = Counter()

    def deal(self, kind: Kind) -> str | None:
        if self._dealt[kind] == PER_KIND:
            return None
        number = (self._start + self._dealt[kind]) % PER_KIND
        self._dealt[kind] += 1
        return chr(_FIRST + kind * PER_KIND + number)


def are_used_up(fills: Mapping[str, str]) -> bool:
    """Whether a further name or number would have found no placeholder."""
    return chr(_FIRST + PER_KIND - 1) in fills


def filled(output: Sequence[str], source: Sequence[str], fills: Mapping[str, str]) -> list[str]:
    """A translation's pieces, with each placeholder's text in it exactly once.

    One that the model left out goes where it stood in the source. One that it made up is dropped.
    """
    waiting = dict(fills)
    pieces = _keeping(output, lambda placeholder: bool(waiting.pop(placeholder, "")))
    for place, piece in enumerate(source):
        for placeholder in filter(waiting.__contains__, piece):
            pieces.insert(_gap_near(pieces, place / len(source)), placeholder)
            del waiting[placeholder]
    table = str.maketrans(dict(fills))
    texts = [piece.translate(table) for piece in pieces]
    first = next((place for place, text in enumerate(texts) if WORD.search(undo([text]))), None)
    if first is None or "." in texts[first]:  # An address keeps its case.
        return texts
    if pieces[first] in fills and not _starts_in_lower_case(source):
        texts[first] = capitalised(texts[first])
    return texts


def without_strays(output: Sequence[str], source: Sequence[str]) -> list[str]:
    """With no glossary, a model may yet know placeholders, from a parent or another direction."""
    return _keeping(output, lambda placeholder: any(placeholder in piece for piece in source))


def _keeping(pieces: Sequence[str], is_wanted: Callable[[str], bool]) -> list[str]:
    """A placeholder may share its piece with a mark or an apostrophe."""
    kept = []
    for piece in pieces:
        if PLACEHOLDERS.isdisjoint(piece):
            kept.append(piece)
            continue
        rest = "".join(c for c in piece if c not in PLACEHOLDERS or is_wanted(c))
        if rest.strip(MARK):
            kept.append(rest)
    return kept


def _gap_near(pieces: Sequence[str], share: float) -> int:
    """The space between two words that is nearest to this share of the way through."""
    gaps = [
        place
        for place, piece in enumerate(pieces)
        if not (piece.startswith(MARK) or (place and pieces[place - 1].endswith(MARK)))
    ]
    return min(gaps, key=lambda place: abs(place - share * len(pieces)), default=0)


def _starts_in_lower_case(pieces: Sequence[str]) -> bool:
    word = WORD.search(undo(pieces))
    return bool(word and word[0][0].islower())
