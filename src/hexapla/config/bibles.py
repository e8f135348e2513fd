"""The settings of a Bible source."""

from typing import Literal

from hexapla.config.fields import LanguageCode
from hexapla.config.origin import Source


class BibleSource(Source):
    kind: Literal["bible"]
    language: LanguageCode
    """The language of the text."""

    @property
    def languages(self) -> tuple[str]:
        return (self.language,)
