"""`glossary.json`: the glossary of each direction that has one."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from hexapla.direction import Direction
from hexapla.errors import error_in
from hexapla.files import read_json, write_json
from hexapla.glossary.glossary import Glossary

FORMAT = 1


def write_glossaries(path: Path, glossaries: Mapping[Direction, Glossary]) -> None:
    directions = {str(direction): asdict(each) for direction, each in glossaries.items()}
    write_json(path, {"format": FORMAT, "directions": directions})


def read_glossaries(path: Path) -> dict[Direction, Glossary]:
    try:
        stored = read_json(path)
        if stored["format"] > FORMAT:
            raise error_in(path, f"this glossary is in format {stored['format']}. Upgrade Hexapla.")
        directions = stored["directions"].items()
        return {Direction.parse(name): Glossary(**each) for name, each in directions}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise error_in(path, f"the file is damaged ({error!r}).") from error
