"""Translates each verse, heading and note of a book whole, and shares it out among its slots."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from hexapla.corpus.word_alignment import WordAligner
from hexapla.decode.translator import Translator
from hexapla.direction import Direction
from hexapla.draft.book import Book, Slot, Unit
from hexapla.draft.placing import place_cuts
from hexapla.draft.writing import as_text
from hexapla.errors import HexaplaError
from hexapla.text import WORD, normalise, tokens

MOST_STRETCHES = 500
_FINAL_STOP = regex.compile(r"\p{Terminal_Punctuation}$")


class Drafted(NamedTuple):
    slots: dict[Slot, str]
    confidence: float
    """From 0 to 1: the geometric mean of the probabilities of the translation's pieces."""


@dataclass(frozen=True)
class Drafter:
    translator: Translator
    direction: Direction
    beam: int | None = None
    clean: Callable[[str], str] = normalise
    """What the source's text went through before training."""

    def translate(self, book: Book) -> dict[Unit, Drafted]:
        units = [unit for block in book.blocks for unit in block.units]
        _refuse_overlong(book)
        wholes = self._translations(list(map(_as_sentence, units)), self.beam)
        # Translated alone, the stretches between markers teach the aligner which words are whose.
        stretches = [_stretches(unit) for unit in units]
        apart = [s.text for own in stretches if len(own) > 1 for s in own if WORD.search(s.text)]
        parts = self._translations(apart, beam=1)
        aligner = WordAligner.train(
            (tokens(source), tokens(target)) for source, (target, _) in (parts | wholes).items()
        )
        drafted = {}
        for unit, slots in zip(units, stretches, strict=True):
            target, sureness = wholes[_as_sentence(unit)]
            if _as_sentence(unit) != unit.text:
                target = _FINAL_STOP.sub("", target)
            texts = _divided(unit, target, aligner) or [
                _spaced(slot, parts.get(slot.text, (slot.text.strip(),))[0], False)
                for slot in slots
            ]
            drafted[unit] = Drafted(dict(zip(slots, texts, strict=True)), sureness)
        return drafted

    def _translations(self, texts: Sequence[str], beam: int | None) -> dict[str, tuple[str, float]]:
        """Each text's translation, safe to put into USFM, and the confidence in it."""
        lines = {text: self.clean(text) for text in texts}
        source, to = self.direction
        found = self.translator.alternatives(
            list(lines.values()), 1, source=source, to=to, beam=beam
        )
        return {
            text: (as_text(best.text), math.exp(best.score))
            if WORD.search(best.text)
            else (as_text(text), 0.0)
            for text, (best, *_) in zip(lines, found, strict=True)
        }


def _refuse_overlong(book: Book) -> None:
    for block in book.blocks:
        if any(len(_stretches(unit)) > MOST_STRETCHES for unit in block.units):
            raise HexaplaError(
                f"{block.span or book.code}: markers cut a verse or paragraph into more than "
                f"{MOST_STRETCHES} parts. Are some \\v markers missing?"
            )


def _as_sentence(unit: Unit) -> str:
    """A heading gains a full stop: without one, a model that learnt from verses runs on."""
    text = unit.text.rstrip()
    return f"{text}." if unit.kind != "verse" and WORD.match(text[-1]) else unit.text


def _stretches(unit: Unit) -> list[Slot]:
    return [slot for slot in unit.slots if slot.text.strip()]


def _divided(unit: Unit, target: str, aligner: WordAligner) -> list[str] | None:
    """The text of each stretch. None if the translation has too few words to go round."""
    source, slots = unit.text, _stretches(unit)
    if len(slots) == 1:
        return [_spaced(slots[0], target, False)]
    offsets = accumulate((len(slot.text) for slot in unit.slots), initial=0)
    starts = [at for at, slot in zip(offsets, unit.slots, strict=False) if slot.text.strip()]
    links = aligner.align(tokens(source), tokens(target))
    cuts = place_cuts(source, starts[1:], target, links)
    if cuts is None:
        return None
    return [
        _spaced(slot, target[start:end], target[:start].endswith(" "))
        for slot, (start, end) in zip(slots, pairwise([0, *cuts, len(target)]), strict=True)
    ]


def _spaced(slot: Slot, text: str, needs_space: bool) -> str:
    """With the spaces that the source has beside its markers, and that the draft needs."""
    before = needs_space or slot.text.startswith(" ")
    return " " * before + text.strip(" ") + " " * slot.text.endswith(" ")
