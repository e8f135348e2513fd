"""What all sources share: where they lie, where they come from, and their terms."""

import re
from pathlib import Path, PurePosixPath
from typing import Annotated, Self

from pydantic import BeforeValidator, StringConstraints, field_validator, model_validator

from hexapla.config.fields import Pattern, Replacement, Settings

OneOrMore = Annotated[
    list[str],
    BeforeValidator(
        lambda value: [value] if isinstance(value, str) else value,
        json_schema_input_type=str | list[str],
    ),
]


class Origin(Settings):
    path: Path
    """The file, folder or zip, relative to the folder that the workflow runs in. It is fetched if
    absent, and again if its address changes. Files of your own are never replaced."""
    url: str | None = None
    """Fills `path` with this download. Needs `sha256`."""
    pypi: str | None = None
    """Fills `path` with this package (`name==version`). Needs `sha256`."""
    sha256: Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{64}$")] | None = None
    """The checksum of the download or package."""
    git: str | None = None
    """Fills `path` from this repository. Needs `commit`."""
    commit: Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{40}$")] | None = None
    """The full hash of the commit."""
    within: OneOrMore = []
    """The file or folder to take from the archive, package or repository: it becomes `path`. Given
    several, or a pattern such as `usfm/*.SFM`, `path` is a folder of all that match."""

    @property
    def can_be_fetched(self) -> bool:
        return bool(self.url or self.pypi or self.git)

    @field_validator("url")
    @classmethod
    def _is_address(cls, url: str | None) -> str | None:
        if url and not url.startswith(("https://", "http://", "file://")):
            raise ValueError(f"'{url}' must begin with https://, http:// or file://.")
        return url

    @field_validator("pypi")
    @classmethod
    def _is_release(cls, release: str | None) -> str | None:
        if release and not re.fullmatch(r"[A-Za-z0-9][\w.-]*==[\w.!+-]+", release):
            raise ValueError(f"'{release}' must be a package and its version, as name==1.0.")
        return release

    @field_validator("within")
    @classmethod
    def _stays_inside(cls, names: list[str]) -> list[str]:
        for name in names:
            if ".." in PurePosixPath(name).parts:
                raise ValueError(f"'{name}' must not lead out of the download with '..'.")
        return names

    @model_validator(mode="after")
    def _is_pinned(self) -> Self:
        if sum(bool(address) for address in (self.url, self.pypi, self.git)) > 1:
            raise ValueError("give only one of url, pypi and git.")
        if bool(self.url or self.pypi) != bool(self.sha256):
            raise ValueError("url or pypi goes with sha256: give both, or neither.")
        if bool(self.git) != bool(self.commit):
            raise ValueError("git goes with commit: give both, or neither.")
        if self.within and not self.can_be_fetched:
            raise ValueError("within goes with url, pypi or git.")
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
