"""Reads a config against the schema, and writes it back resolved."""

import re
from pathlib import Path

import yaml
from pydantic import ValidationError

from hexapla.config.document import Document
from hexapla.config.mistakes import explained
from hexapla.config.project import Project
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
        raise document.error(*explained(error)) from None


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
