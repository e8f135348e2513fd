"""The settings that divide a corpus into training, dev and test sets."""

from typing import Annotated, Self

from pydantic import AfterValidator, PositiveFloat, model_validator

from hexapla.config.book_codes import BOOK_CODES, TESTAMENTS
from hexapla.config.fields import Name, Settings
from hexapla.errors import suggestion


def _is_book(code: str) -> str:
    if code not in BOOK_CODES:
        advice = suggestion(code.upper().replace(" ", "")[:3], BOOK_CODES)
        raise ValueError(f"'{code}' is not the USFM code of a book. {advice}")
    return code


Book = Annotated[str, AfterValidator(_is_book)]
Books = Annotated[str, AfterValidator(lambda name: name if name in TESTAMENTS else _is_book(name))]
"""A book, or a testament."""


class Split(Settings):
    ratio: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = (7, 1, 2)
    """The shares of the training, dev and test sets."""
    dev: list[Book] = []
    """Whole books, by USFM code, held out as the set `dev-books`."""
    test: list[Book] = []
    """Whole books, by USFM code, held out as the set `test-books`."""
    editions: list[Name] = []
    """Where a language has several Bibles, the one that the held-out sets are taken from. By
    default, the first by name."""

    @model_validator(mode="after")
    def _books_have_one_role(self) -> Self:
        if both := sorted(set(self.dev) & set(self.test)):
            raise ValueError(f"{', '.join(both)} cannot be in both dev and test.")
        return self
