"""The settings of a Bible source."""

from typing import Literal

from hexapla.config.fields import LanguageCode
from hexapla.config.origin import Source

BibleFormat = Literal[
    "usfm", "usx", "usfx", "osis", "zefania", "ces", "ebible", "json", "pythonbible", "table"
]
VersificationName = Literal[
    "english", "original", "septuagint", "vulgate", "russian-protestant", "russian-orthodox"
]


class BibleSource(Source):
    kind: Literal["bible"]
    language: LanguageCode
    """The language of the text."""
    format: BibleFormat | None = None
    """Overrules the format that the files seem to have. A Paratext project is `usfm`."""
    versification: VersificationName | None = None
    """Overrules the numbering that the files declare or the verse counts show."""
    column: str | None = None
    """The heading of the verses' column, in a table that has several columns of text."""

    @property
    def languages(self) -> tuple[str]:
        return (self.language,)
