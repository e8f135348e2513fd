"""The settings of a draft that the workflow makes."""

from hexapla.config.bibles import VersificationName
from hexapla.config.fields import Name, Settings
from hexapla.config.split import Book


class DraftRequest(Settings):
    source: Name
    """The Bible to translate from, by its name in `sources`."""
    target: Name
    """The Bible that the draft is for, by its name in `sources`."""
    books: list[Book] = []
    """By USFM code. By default, those of the source in which the target has no text."""
    versification: VersificationName | None = None
    """How to number the draft. By default, as the target Bible is numbered."""
