"""`glossary.json`: the glossary of each direction that has one."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from hexapla.direction import Direction
from hexapla.errors import error_in
from hexapla.files import read_json, write_json
from hexapla.glossary.glossary import Glossary

FORMAT = 1
_IS_A_SET = {field.name: field.type == frozenset[str] for field in fields(Glossary)}


def write_glossaries(path: Path, glossaries: Mapping[Direction, Glossary]) -> None:
    directions = {str(direction): _plain(each) for direction, each in glossaries.items()}
    write_json(path, {"format": FORMAT, "directions": directions})


def read_glossaries(path: Path) -> dict[Direction, Glossary]:
    try:
        stored = read_json(path)
        if stored["format"] > FORMAT:
            raise error_in(path, f"this glossary is in format {stored['format']}. Upgrade Hexapla.")
        directions = stored["directions"].items()
        return {Direction.parse(name): _glossary(each) for name, each in directions}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise error_in(path, f"the file is damaged ({error!r}).") from error


def _plain(glossary: Glossary) -> dict[str, Any]:
    values = {name: getattr(glossary, name) for name in _IS_A_SET}
    return {name: sorted(value) if _IS_A_SET[name] else value for name, value in values.items()}


def _glossary(stored: Mapping[str, Any]) -> Glossary:
    values: dict[str, Any] = {
        name: frozenset(stored[name]) if is_a_set else stored[name]
        for name, is_a_set in _IS_A_SET.items()
    }
    return Glossary(**values)
