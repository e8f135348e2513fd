"""The settings of dictionaries, parallel text, test sets, plain text and word lists."""

from typing import Annotated, Literal

from pydantic import Field, PositiveFloat

from hexapla.config.bibles import BibleSource
from hexapla.config.fields import LanguageCode
from hexapla.config.filters import PairFilter
from hexapla.config.origin import Source


class DictionarySource(Source):
    kind: Literal["dictionary"]
    languages: tuple[LanguageCode, LanguageCode]
    """The language of the headwords, then that of the glosses."""


class AlignedSource(Source):
    languages: list[LanguageCode] = Field(min_length=2)
    """The languages of the text."""


class ParallelSource(AlignedSource):
    kind: Literal["parallel"]
    weight: PositiveFloat = 1
    """How many times an epoch sees each training pair."""
    train_only: bool = False
    """Holds nothing out for the dev and test sets."""
    filter: PairFilter = PairFilter()
    """Drops poor pairs from mined text."""


class OutsideSet(AlignedSource):
    kind: Literal["testset"]
    role: Literal["dev", "test"] = "test"
    """A `dev` set may choose the best condition; a `test` set is only reported."""


class MonolingualSource(Source):
    language: LanguageCode
    """The language of the text."""

    @property
    def languages(self) -> tuple[str]:
        return (self.language,)


class TextSource(MonolingualSource):
    kind: Literal["text"]


class WordlistSource(MonolingualSource):
    kind: Literal["wordlist"]


AnySource = Annotated[
    BibleSource | DictionarySource | ParallelSource | OutsideSet | TextSource | WordlistSource,
    Field(discriminator="kind"),
]
