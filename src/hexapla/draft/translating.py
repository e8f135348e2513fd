"""Translates each verse, heading and note of a book whole, and shares it out among its slots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from hexapla.corpus.word_alignment import WordAligner
from hexapla.decode.translator import Translator
from hexapla.direction import Direction
from hexapla.draft.book import Book, Slot, Unit
from hexapla.draft.confidence import ALTERNATIVES, confidence
from hexapla.draft.placing import place_cuts
from hexapla.draft.writing import as_text
from hexapla.errors import HexaplaError
from hexapla.text import WORD, normalise, tokens

MOST_STRETCHES = 500
_FINAL_STOP = regex.compile(r"\p{Terminal_Punctuation}$")


class Drafted(NamedTuple):
    slots: dict[Slot, str]
    confidence: float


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
        wholes = self._translations([unit.text for unit in units], self.beam, ALTERNATIVES)
        # Translated alone, the stretches between markers teach the aligner which words are whose.
        stretches = [_stretches(unit) for unit in units]
        apart = [s.text for own in stretches if len(own) > 1 for s in own if WORD.search(s.text)]
        parts = self._translations(apart, 1, 1)
        aligner = WordAligner.train(
            (tokens(source), tokens(target)) for source, (target, _) in (parts | wholes).items()
        )
        drafted = {}
        for unit, slots in zip(units, stretches, strict=True):
            target, sureness = wholes[unit.text]
            if unit.kind != "verse" and not _FINAL_STOP.search(unit.text.rstrip()):
                target = _FINAL_STOP.sub("", target)  # A model that learnt from verses adds one.
            texts = _divided(unit, target, aligner) or [
                _spaced(slot, parts.get(slot.text, (slot.text.strip(),))[0], False)
                for slot in slots
            ]
            drafted[unit] = Drafted(dict(zip(slots, texts, strict=True)), sureness)
        return drafted

    def _translations(
        self, texts: Sequence[str], beam: int | None, count: int
    ) -> dict[str, tuple[str, float]]:
        """Each text's translation, safe to put into USFM, and the confidence in it."""
        lines = {text: self.clean(text) for text in texts}
        source, to = self.direction
        found = self.translator.alternatives(
            list(lines.values()), count, source=source, to=to, beam=beam
        )
        return {
            text: (as_text(options[0].text), confidence(line, options))
            if WORD.search(options[0].text)
            else (as_text(text), 0.0)
            for (text, line), options in zip(lines.items(), found, strict=True)
        }


def _refuse_overlong(book: Book) -> None:
    for block in book.blocks:
        if any(len(_stretches(unit)) > MOST_STRETCHES for unit in block.units):
            raise HexaplaError(
                f"{block.span or book.code}: markers cut a verse or paragraph into more than "
                f"{MOST_STRETCHES} parts. Are some \\v markers missing?"
            )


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
        _spaced(slot, target[start:end], target[:start][-1:] == " " != source[at - 1])
        for slot, at, (start, end) in zip(
            slots, starts, pairwise([0, *cuts, len(target)]), strict=True
        )
    ]


def _spaced(slot: Slot, text: str, needs_space: bool) -> str:
    """With spaces on the same sides of its markers as in the source."""
    before = needs_space or slot.text.startswith(" ")
    return " " * before + text.strip(" ") + " " * slot.text.endswith(" ")
