"""The `hexapla` command. Each subcommand is a module here, imported only when it is used."""

import importlib
import os
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from hexapla.errors import HexaplaError

COMMANDS = (
    "init",
    "check",
    "run",
    "status",
    "report",
    "translate",
    "draft",
    "serve",
    "export",
    "lexicon",
    "extract",
    "segment",
)


class _LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        command = typer.main.get_command(importlib.import_module(f"hexapla.cli.{cmd_name}").app)
        command.name = cmd_name
        return command


app = typer.Typer(
    cls=_LazyCommands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)


@app.callback()
def _hexapla() -> None:
    """Turn a Bible, a dictionary and some plain text into a translator."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Spare the flush at exit the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (HexaplaError, OSError) as error:
        sys.exit(f"Error: {error}")
