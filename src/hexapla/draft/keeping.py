"""Writes drafts into a folder where people edit them, and loses no edit."""

import hashlib
import itertools
from pathlib import Path

from hexapla.files import file_sha256, read_json, write_json, write_text

_RECORD = ".written.json"
_FORMAT = 1


def write_keeping_edits(path: Path, text: str) -> Path:
    """Replaces a file only if it is as it was written. Else writes `RUT.2.usfm`, and so on."""
    record, digest = path.with_name(_RECORD), hashlib.sha256(text.encode()).hexdigest()
    written = _read_record(record)
    numbered = (path.with_suffix(f".{number}{path.suffix}") for number in itertools.count(2))
    for choice in itertools.chain([path], numbered):
        if not choice.exists():
            break
        if written.get(choice.name) == digest:
            return choice  # Edited or not, it comes from this very draft.
        if file_sha256(choice) in (digest, written.get(choice.name)):
            break
    write_text(choice, text)
    write_json(record, {"format": _FORMAT, "sha256": written | {choice.name: digest}})
    return choice


def _read_record(record: Path) -> dict[str, str]:
    """Without a sound record, every file counts as edited."""
    try:
        stored = read_json(record)
        return dict(stored["sha256"]) if stored["format"] == _FORMAT else {}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}
