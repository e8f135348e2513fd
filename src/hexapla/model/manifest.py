"""`hexapla.json`: what a model translates, and how it was made."""

import re
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from hexapla.direction import LANGUAGE_CODE, Direction
from hexapla.errors import error_in
from hexapla.files import read_json, write_json

MANIFEST = "hexapla.json"
SEGMENTER = "segmenter.json"
GLOSSARY = "glossary.json"
FORMAT = 1
_DIRECTION = f"{LANGUAGE_CODE}-{LANGUAGE_CODE}"


@dataclass(frozen=True)
class Manifest:
    directions: list[str]
    """The directions that the model was trained on."""
    direction: str
    """The one that it takes unless told otherwise."""
    tagged: bool
    """Whether each source starts with the tag of its target language."""
    recipe: dict[str, Any]
    seed: int
    training: dict[str, Any]

    @property
    def languages(self) -> list[str]:
        return sorted({code for name in self.directions for code in Direction.parse(name)})


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_json(folder / MANIFEST, {"format": FORMAT, **asdict(manifest)})


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise error_in(folder, f"this is not a model, for it has no {MANIFEST}.")
    try:
        stored = read_json(path)
        if stored["format"] > FORMAT:
            raise error_in(
                folder,
                f"the model is in format {stored['format']}, and this Hexapla reads up to "
                f"format {FORMAT}. Upgrade Hexapla.",
            )
        manifest = Manifest(**{field.name: stored[field.name] for field in fields(Manifest)})
        if not all(
            re.fullmatch(_DIRECTION, name) for name in [manifest.direction, *manifest.directions]
        ):
            raise ValueError("a direction is malformed")
        return manifest
    except (ValueError, KeyError, TypeError) as error:
        raise error_in(path, f"the file is damaged ({error!r}).") from error
