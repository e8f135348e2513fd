"""Writes the commands' reference page: `python -m hexapla.cli.reference docs`."""

import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup

from hexapla.cli import app
from hexapla.files import write_lines

_INTRODUCTION = """# Command reference

`make docs` writes this page from the text of `hexapla COMMAND --help`.
"""


def commands(name: str = "hexapla", command: Any = None) -> Iterator[tuple[str, Any]]:
    """Each command under its whole name, such as `hexapla extract bible`."""
    command = command or typer.main.get_command(app)
    if not isinstance(command, TyperGroup):
        yield name, command
        return
    context = typer.Context(command)
    for word in command.list_commands(context):
        yield from commands(f"{name} {word}", command.get_command(context, word))


def page() -> Iterator[str]:
    found = dict(commands())
    yield _INTRODUCTION
    yield "| command | does |\n| --- | --- |"
    for name, command in found.items():
        yield f"| [`{name}`](#{name.replace(' ', '-')}) | {_cell(_paragraphs(command)[0])} |"
    for name, command in found.items():
        parameters = [parameter for parameter in command.params if not parameter.hidden]
        yield f"\n## {name}\n\n`{' '.join([name, *_usage(parameters)])}`\n"
        yield from (f"{_prose(paragraph)}\n" for paragraph in _paragraphs(command)[1:])
        yield "| takes | meaning |\n| --- | --- |"
        for parameter in parameters:
            yield f"| `{_written(parameter)}` | {_cell(_meaning(parameter))} |"


def _paragraphs(command: Any) -> list[str]:
    return inspect.cleandoc(command.help).split("\n\n")


def _is_option(parameter: Any) -> bool:
    return parameter.param_type_name == "option"


def _usage(parameters: list[Any]) -> Iterator[str]:
    for parameter in parameters:
        if parameter.required or (parameter.metavar and not _is_option(parameter)):
            yield _written(parameter)
        elif not _is_option(parameter):
            yield f"[{_written(parameter)}]"
    if any(_is_option(parameter) and not parameter.required for parameter in parameters):
        yield "[OPTIONS]"


def _written(parameter: Any) -> str:
    if not _is_option(parameter):
        return parameter.metavar or parameter.name.upper() + "..." * (parameter.nargs != 1)
    name = max(parameter.opts, key=len)
    return name if parameter.is_flag else f"{name} {parameter.metavar or 'VALUE'}"


def _meaning(parameter: Any) -> str:
    sentences = [parameter.help]
    if parameter.default not in (None, False, ""):
        sentences.append(f"By default, `{parameter.default}`.")
    if _is_option(parameter) and parameter.multiple:
        sentences.append("May be repeated.")
    if _is_option(parameter) and len(parameter.opts) > 1:
        sentences.append(f"Also `{min(parameter.opts, key=len)}`.")
    return " ".join(sentences)


def _prose(text: str) -> str:
    """Outside code, Markdown would take `bpe-<n>` for a tag and `*` for emphasis."""
    return re.sub(r"(`[^`]*`)|[<*]", lambda found: found[1] or f"\\{found[0]}", text)


def _cell(text: str) -> str:
    return _prose(" ".join(text.split())).replace("|", "\\|")


if __name__ == "__main__":
    write_lines(Path(sys.argv[1]) / "commands.md", page())
