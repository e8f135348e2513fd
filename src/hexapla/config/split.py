"""The settings that divide a corpus into training, dev and test sets."""

from pydantic import PositiveFloat

from hexapla.config.fields import Settings


class Split(Settings):
    ratio: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = (7, 1, 2)
    """The shares of the training, dev and test sets."""
    dev: list[str] = []
    """Whole books, by USFM code, held out as the set `dev-books`."""
    test: list[str] = []
    """Whole books, by USFM code, held out as the set `test-books`."""
