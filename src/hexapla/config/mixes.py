"""The settings of a data mix, and the built-in ones."""

import re
from functools import cache
from typing import Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from hexapla.config.fields import DirectionName, Name, Settings
from hexapla.config.split import Books

BUILT_IN_NAMES = ("base", "dict", "w2w", "w2w-rnd", "wbw-1x", "bt-1x", "glossary", "auto")


class Mix(Settings):
    sources: list[Name] = []
    """Trains on these Bibles and parallel sources only. By default, on all."""
    books: list[Books] = []
    """Trains on the verses of these books only: USFM codes, `OT` or `NT`. By default, on all."""
    fraction: float = Field(1, gt=0, le=1)
    """The share of the parallel training set to use. Smaller shares are subsets of larger ones."""
    directions: list[DirectionName] = []
    """Trains one multilingual model on the parallel text of all these directions."""
    temperature: float = Field(1, ge=1)
    """Oversamples the smaller directions: shares follow size to the power 1 / temperature."""
    glossary: bool = False
    """Teaches the model placeholders, and gives it a glossary that fills them with names, numbers
    and words from the verses, the dictionaries and the plain text."""
    glossed_text: NonNegativeFloat = 0
    """Adds plain text, translated word by word as the verses translate each word in its context:
    as much as there is, up to this multiple of the training set. It needs `glossary`."""
    examples: bool = False
    """Adds the dictionaries' example sentences."""
    words: Literal["none", "all", "random"] = "none"
    """Adds the dictionaries' word pairs: all, or a random choice that is one-to-one."""
    word_by_word: NonNegativeInt = 0
    """Adds text translated word by word, in multiples of the training set. With no dictionary, a
    lexicon is induced from the parallel text."""
    back_translation: NonNegativeInt = 0
    """Adds back-translated text, in multiples of the training set."""
    rounds: PositiveInt = 1
    """Rounds of back-translation."""
    augment: list[DirectionName] = []
    """The directions of a multilingual model that gain the added text. One with no parallel text
    can be filled this way. By default, the condition's own direction."""

    @property
    def uses_dictionaries(self) -> bool:
        return self.glossary or self.examples or self.words != "none" or self.word_by_word > 0

    @property
    def augments(self) -> bool:
        return self.uses_dictionaries or self.back_translation > 0

    @property
    def plain(self) -> "Mix":
        """This mix's parallel text, as it stands."""
        kept = {"sources", "books", "fraction", "directions", "temperature"}
        return Mix(**self.model_dump(include=kept))

    @model_validator(mode="after")
    def _settings_take_effect(self) -> Self:
        if self.rounds > 1 and not self.back_translation:
            raise ValueError(
                "rounds repeats back-translation: add back_translation, or base: bt-1x."
            )
        if self.glossed_text and not self.glossary:
            raise ValueError("glossed_text uses placeholders: add glossary: true, or base: auto.")
        if self.augment and not (self.directions and self.augments):
            raise ValueError("augment needs directions, and some text to add.")
        if self.temperature > 1 and not self.directions:
            raise ValueError("temperature balances the directions of a model: add directions.")
        return self


def _changes(part: str) -> dict[str, object] | None:
    if sized := re.fullmatch(r"(wbw|bt)-([1-9][0-9]*)x", part):
        return {"word_by_word" if sized[1] == "wbw" else "back_translation": int(sized[2])}
    plain: dict[str, dict[str, object]] = {
        "base": {},
        "glossary": {"glossary": True},
        "auto": {"glossary": True, "glossed_text": 0.5},
        "dict": {"examples": True},
        "w2w": {"words": "all"},
        "w2w-rnd": {"words": "random"},
    }
    return plain.get(part)


@cache
def built_in_mix(name: str) -> Mix | None:
    """A built-in mix, or several joined by `+`, as in `dict+bt-2x`."""
    settings: dict[str, object] = {}
    for changes in map(_changes, name.split("+")):
        if changes is None or changes.keys() & settings.keys():
            return None
        settings |= changes
    return Mix.model_validate(settings)
