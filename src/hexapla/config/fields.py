"""The base class and the field types that every part of the schema uses."""

from typing import Annotated, Any

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, model_validator
from pydantic_core import PydanticCustomError

from hexapla.direction import LANGUAGE_CODE, Direction
from hexapla.errors import HexaplaError, suggestion

NAME = r"\w[\w.+-]*"


class Settings(BaseModel):
    """Refuses unknown keys. Each attribute's docstring goes into the reference page."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _keys_are_known(cls, settings: Any) -> Any:
        for key in settings if isinstance(settings, dict) else ():
            if key not in cls.model_fields:
                hint = suggestion(str(key), cls.model_fields)
                context = {"key": key, "hint": hint}
                raise PydanticCustomError("unknown_key", "there is no such key. {hint}", context)
        return settings


def _is_language_code(code: str) -> str:
    if not regex.fullmatch(LANGUAGE_CODE, code):
        raise ValueError(f"'{code}' is not a language code. Write one such as swh or swh_Latn.")
    return code


def _is_name(name: str) -> str:
    if not regex.fullmatch(NAME, name):
        raise ValueError(f"'{name}' becomes a folder's name: use letters, digits and . + - _ only.")
    return name


def _is_direction(name: str) -> str:
    try:
        Direction.parse(name)
    except HexaplaError as error:
        raise ValueError(str(error)) from None
    return name


def _is_pattern(pattern: str) -> str:
    try:
        regex.compile(pattern)
    except regex.error as error:
        raise ValueError(f"'{pattern}' is not a regular expression: {error}.") from None
    return pattern


def _is_replacement(rule: tuple[str, str]) -> tuple[str, str]:
    pattern, replacement = rule
    try:
        # The empty alternative always matches, so the replacement is always expanded.
        regex.sub(f"{pattern}|", replacement, "")
    except (regex.error, IndexError) as error:
        raise ValueError(f"'{replacement}' cannot replace '{pattern}': {error}.") from None
    return rule


LanguageCode = Annotated[str, AfterValidator(_is_language_code)]
Name = Annotated[str, StringConstraints(max_length=100), AfterValidator(_is_name)]
DirectionName = Annotated[str, AfterValidator(_is_direction)]
Pattern = Annotated[str, AfterValidator(_is_pattern)]
Replacement = Annotated[tuple[Pattern, str], AfterValidator(_is_replacement)]
