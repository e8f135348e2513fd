"""What all sources share: where they lie, where they come from, and their terms."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import StringConstraints, model_validator

from hexapla.config.fields import Pattern, Replacement, Settings


class Origin(Settings):
    path: Path
    """The file, folder or zip, relative to the folder that the workflow runs in."""
    url: str | None = None
    """Fills `path`, if absent, with this download. Needs `sha256`."""
    pypi: str | None = None
    """Fills `path`, if absent, with this package (`name==version`). Needs `sha256`."""
    sha256: Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{64}$")] | None = None
    """The checksum of the download or package."""
    git: str | None = None
    """Fills `path`, if absent, from this repository. Needs `commit`."""
    commit: Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{40}$")] | None = None
    """The full hash of the commit."""
    within: str | None = None
    """The file or folder to take from the archive, package or repository."""

    @property
    def can_be_fetched(self) -> bool:
        return bool(self.url or self.pypi or self.git)

    @model_validator(mode="after")
    def _is_pinned(self) -> Self:
        if sum(bool(address) for address in (self.url, self.pypi, self.git)) > 1:
            raise ValueError("give only one of url, pypi and git.")
        if bool(self.url or self.pypi) != bool(self.sha256):
            raise ValueError("url or pypi goes with sha256: give both, or neither.")
        if bool(self.git) != bool(self.commit):
            raise ValueError("git goes with commit: give both, or neither.")
        return self


class Terms(Settings):
    licence: str | None = None
    """Shown in the report and the model card."""
    credit: str | None = None
    """Shown in the report and the model card."""
    publish: bool = False
    """Lets `hexapla serve` show this source's text."""


class Source(Terms, Origin):
    remove: list[Pattern] = []
    """Regular expressions to delete from the text, such as editorial marks."""
    replace: list[Replacement] = []
    """Ordered `[regular expression, replacement]` rules, applied before the language's own."""
