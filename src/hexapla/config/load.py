"""Reads a config against the schema, and writes it back resolved."""

import re
from pathlib import Path

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from hexapla.config.document import Document
from hexapla.config.project import Project
from hexapla.errors import HexaplaError, suggestion
from hexapla.files import write_text


def load_project(path: Path) -> Project:
    """The project in a config file. Its sources need not be at hand."""
    return validate(Document([path]))


def validate(document: Document) -> Project:
    # A heading whose entries are all commented out says nothing.
    values = {key: value for key, value in document.values.items() if value is not None}
    try:
        return Project.model_validate(values)
    except ValidationError as error:
        raise _explained(document, error.errors()[0]) from None


def save_project(project: Project, path: Path) -> None:
    """Writes every setting, defaults included, so that the file means the same in any release."""
    settings = project.model_dump(mode="json")
    write_text(path, yaml.dump(settings, Dumper=_Dumper, allow_unicode=True, sort_keys=False))


class _Dumper(yaml.SafeDumper):
    """Quotes text that starts like a number, on which versions of YAML disagree."""

    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = "'" if re.match(r"[-+.0-9]", data) else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def _explained(document: Document, error: ErrorDetails) -> HexaplaError:
    place = [key for key in error["loc"] if key != "[key]"]
    if place[:1] == ["sources"] and len(place) > 2:
        del place[2]  # Pydantic puts the source's kind here.
    context, given = error.get("ctx", {}), error["input"]
    choices = re.findall(r"'([^']*)'", context.get("expected_tags") or context.get("expected", ""))
    match error["type"]:
        case "unknown_key":
            place.append(str(context["key"]))
            cause = error["msg"]
        case "value_error":
            cause = str(context["error"])
        case "missing" if isinstance(place[-1], str):
            cause = f"the key '{place.pop()}' is missing."
        case "missing":
            cause = "this list is too short."
        case "union_tag_not_found":
            cause = "the key 'kind' is missing."
        case "union_tag_invalid":
            place.append("kind")
            cause = f"there is no kind '{context['tag']}'. {suggestion(context['tag'], choices)}"
        case "literal_error":
            cause = f"'{given}' is not a choice here. {suggestion(str(given), choices)}"
        case "list_type" | "tuple_type" if isinstance(given, str | int | float):
            is_plain = re.fullmatch(r"[\w.+-]+", str(given))
            item = given if is_plain else "'{}'".format(str(given).replace("'", "''"))
            cause = f"this takes a list. Write [{item}]."
        case "model_type" | "dict_type" | "model_attributes_type":
            cause = "this takes keys and values, as in {key: value}."
        case "string_type" if isinstance(given, int | float):
            cause = f"this takes text. Write '{given}', in quotes."
        case _:
            message = error["msg"].replace("Input should", "this should", 1)
            cause = f"{message}, not {given!r:.60}."
    return document.error(place, cause)
