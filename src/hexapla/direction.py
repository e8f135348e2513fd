"""A direction of translation, such as `swh-eng`."""

import re
from typing import NamedTuple

from hexapla.errors import HexaplaError

LANGUAGE_CODE = r"[a-z]{2,3}(?:_[A-Za-z0-9]+)?"


class Direction(NamedTuple):
    source: str
    target: str

    @classmethod
    def parse(cls, name: str) -> "Direction":
        match = re.fullmatch(f"({LANGUAGE_CODE})-({LANGUAGE_CODE})", name)
        if not match or match[1] == match[2]:
            raise HexaplaError(
                f"'{name}' is not a direction. Write two different language codes, as in swh-eng."
            )
        return cls(match[1], match[2])

    @property
    def reverse(self) -> "Direction":
        return Direction(self.target, self.source)

    @property
    def pair(self) -> "Direction":
        """The two languages in alphabetical order: both directions share one corpus."""
        return min(self, self.reverse)

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"
