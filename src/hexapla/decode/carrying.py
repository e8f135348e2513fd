"""Carries what a model never saw from the source into the translation, guided by attention."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from hexapla.decode.search import Hypothesis
from hexapla.decode.translation import Translation
from hexapla.glossary.glossary import Glossary
from hexapla.glossary.placeholders import are_used_up, filled, without_strays
from hexapla.segment.marks import MARK, marked_forms, undo
from hexapla.text import APOSTROPHES, WORD, around_words

_UNKNOWN = "<unk>"
_APOSTROPHES = f"{APOSTROPHES}ʼ"
_CARRIED_WORD_SCORE = -4.0
"""What a word that was copied or glossed, not translated, counts for in a score."""


class _Token(NamedTuple):
    """A word or a character of punctuation, and where its pieces start."""

    pieces: list[str]
    start: int
    is_word: bool


class Source:
    """A passage as the model is shown it, and what must be put back afterwards."""

    def __init__(
        self,
        text: str,
        known: frozenset[str],
        segment: Callable[[str], list[str]],
        glossary: Glossary | None = None,
    ) -> None:
        self._fills: dict[str, str] | None = None
        if glossary:
            text, self._fills = glossary.hide(text)
        self.is_crowded = are_used_up(self._fills or {})
        """Whether it has more names and numbers than one passage can hold."""
        if text.isupper() and " " in text:
            text = _in_usual_case(text, known, segment)
        self.pieces = self.shown = pieces = segment(text)
        # Each token to carry, with the places in `shown` that stand for it (none, if hidden).
        self.carried: list[tuple[_Token, slice]] = []
        if not known.issuperset(pieces):
            self.shown = []
            for token in _tokens(pieces):
                self._show(token, known, segment)
        self.translatable = any(piece != _UNKNOWN and _is_word(piece) for piece in self.shown)
        # The words that the model does not translate. A carried placeholder counts once.
        texts = ("".join(token.pieces) for token, _ in self.carried if token.is_word)
        fills = (self._fills or {}).keys()
        self._bypassing = len(fills) + sum(map(fills.isdisjoint, texts))

    def _show(
        self, token: _Token, known: frozenset[str], segment: Callable[[str], list[str]]
    ) -> None:
        start = len(self.shown)
        if form := next(filter(known.issuperset, _forms(token, segment)), None):
            self.shown += form
            return
        # A word in another script is hidden as a symbol is: the model could make nothing of it.
        if token.is_word and not _alphabet(known).isdisjoint(undo(token.pieces)):
            for piece in token.pieces:
                if piece in known:
                    self.shown.append(piece)
                elif self.shown[start:][-1:] != [_UNKNOWN]:
                    self.shown.append(_UNKNOWN)
        self.carried.append((token, slice(start, len(self.shown))))

    def copied(self) -> Translation:
        """For a passage with no word that the model knows, where it could only invent."""
        return self._finished(self.pieces, _CARRIED_WORD_SCORE if self._bypassing else 0.0)

    def translation(self, hypothesis: Hypothesis) -> Translation:
        pieces, score = hypothesis.pieces, hypothesis.score
        # By the source's length, so that the hypotheses keep their order.
        share = self._bypassing / (len(self.shown) + self._bypassing)
        score += (_CARRIED_WORD_SCORE - score) * share
        if self.carried:
            pieces = self._with_carried(hypothesis)
        return self._finished(pieces, score)

    def _finished(self, pieces: list[str], score: float) -> Translation:
        if self._fills is None:
            pieces = without_strays(pieces, self.pieces)
        else:
            pieces = filled(pieces, self.pieces, self._fills)
        return Translation(undo(pieces), score, pieces)

    def _with_carried(self, hypothesis: Hypothesis) -> list[str]:
        targets = list(_tokens(hypothesis.pieces))
        # A language tag comes before `shown`.
        attention = np.array(hypothesis.attention)[:, -len(self.shown) :]
        attention = np.add.reduceat(attention, [target.start for target in targets])
        attention /= attention.sum(axis=1, keepdims=True) + 1e-9
        output = [target.pieces for target in targets]
        inserted: dict[int, list[str]] = defaultdict(list)
        gaps: dict[int, int] = {}  # Hidden neighbours stay together.
        for token, places in self.carried:
            if places.stop > places.start:
                weights = attention[:, places].sum(axis=1) * [t.is_word for t in targets]
                place = int(weights.argmax())
                if weights[place] >= attention[place].max():
                    output[place] = []  # The model's guess at the word.
            else:
                place = self._place_of_hidden(token, places.start, attention)
                place = gaps.setdefault(places.start, place)
            inserted[place] += token.pieces
        return list(chain.from_iterable(inserted[i] + own for i, own in enumerate([*output, []])))

    def _place_of_hidden(self, token: _Token, before: int, attention: np.ndarray) -> int:
        """At the same edge, or beside the translation of the piece that it clings to."""
        if before == 0:
            return 0
        if before == len(self.shown):
            return len(attention)
        if token.pieces[-1].endswith(MARK):
            return int(attention[:, before].argmax())
        return int(attention[:, before - 1].argmax()) + 1


def _in_usual_case(text: str, known: frozenset[str], segment: Callable[[str], list[str]]) -> str:
    """A heading in capitals would fall apart into letters. The usual case has the fewest pieces."""
    parts = around_words(text)
    for at in range(1, len(parts), 2):
        word = parts[at]
        cases = (word.capitalize(), word) if at == 1 else (word.lower(), word.capitalize(), word)
        forms = [form for form in cases if known.issuperset(segment(form))]
        parts[at] = min(forms, key=lambda form: len(segment(form)), default=word)
    return "".join(parts)


@lru_cache(maxsize=16)
def _alphabet(known: frozenset[str]) -> frozenset[str]:
    return frozenset("".join(known))


@lru_cache(maxsize=1 << 16)
def _is_word(piece: str) -> bool:
    """Whether this is part of a word. BPE may leave a word's apostrophe as a piece of its own."""
    return bool(WORD.search(undo([piece]))) or piece.endswith(2 * MARK)


def _tokens(pieces: list[str]) -> Iterator[_Token]:
    is_word = list(map(_is_word, pieces))
    start = 0
    for end in range(1, len(pieces) + 1):
        if not (
            end < len(pieces)
            and is_word[end - 1]
            and is_word[end]
            and (pieces[end - 1].endswith(MARK) or pieces[end].startswith(MARK))
        ):
            yield _Token(pieces[start:end], start, is_word[start])
            start = end


def _forms(token: _Token, segment: Callable[[str], list[str]]) -> Iterator[list[str]]:
    """The token, then the same in another case, with another apostrophe, or spaced otherwise."""
    yield token.pieces
    if not token.is_word:
        yield from ([form] for form in sorted(marked_forms(token.pieces[0])))
        return
    word = undo(token.pieces)
    forms = (
        cased.translate(dict.fromkeys(map(ord, _APOSTROPHES), apostrophe))
        for cased in (word, word.lower(), word.capitalize())
        for apostrophe in _APOSTROPHES
    )
    yield from map(segment, dict.fromkeys(forms))
