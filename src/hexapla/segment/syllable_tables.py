"""The compiled table of a description: shipped for the built-in languages, or else made now."""

from pathlib import Path
from typing import Any

from hexapla.config.built_in_syllables import BUILT_IN_SYLLABLES
from hexapla.config.syllables import Syllables
from hexapla.errors import HexaplaError
from hexapla.files import read_json, write_json

_SHIPPED = Path(__file__).with_name("tables")


def table_for(description: Syllables, language: str) -> dict[str, Any]:
    for code, built_in in BUILT_IN_SYLLABLES.items():
        if description == built_in:
            return read_json(_SHIPPED / f"{code}.json")
    try:
        from hexapla.segment.syllable_compiler import compile_syllables
    except ImportError:
        raise HexaplaError(
            f"compiling the syllables of '{language}' needs pynini, which is not installed. Pip "
            "has it for Linux on x86-64; elsewhere use `conda install -c conda-forge pynini`. "
            f"BPE and the built-in syllables ({', '.join(BUILT_IN_SYLLABLES)}) work without it."
        ) from None
    return compile_syllables(description)


def rebuild_shipped_tables() -> None:
    from hexapla.segment.syllable_compiler import compile_syllables

    for code, description in BUILT_IN_SYLLABLES.items():
        write_json(_SHIPPED / f"{code}.json", compile_syllables(description))


if __name__ == "__main__":
    rebuild_shipped_tables()
