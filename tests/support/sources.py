"""Reads a source in a test, through the same entry point as the workflow."""

import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from hexapla.config.sources import AnySource
from hexapla.files import read_rows
from hexapla.sources.extract import extract_source
from hexapla.sources.notebook import note_count
from hexapla.sources.notes import read_notes


class Extracted(NamedTuple):
    rows: list
    notes: list

    @property
    def reasons(self):
        counts = Counter()
        for note in self.notes:
            counts[note.reason] += note_count(note)
        return dict(counts)

    @property
    def lines(self):
        return [line for (line,) in self.rows]

    @property
    def texts(self):
        return [row[1:] for row in self.rows]

    def pairs(self, kind):
        return [row[1:] for row in self.rows if row[0] == kind]


def extract(kind, path, spelling=None, **settings):
    """The languages are Swahili and English unless the settings say otherwise."""
    if kind in ("text", "wordlist"):
        settings.setdefault("language", "eng")
    else:
        settings.setdefault("languages", ["swh", "eng"])
    source = TypeAdapter(AnySource).validate_python({"kind": kind, "path": path, **settings})
    with tempfile.TemporaryDirectory() as folder:
        output, notes = Path(folder, "extracted.tsv"), Path(folder, "notes.json")
        extract_source(source, spelling or {}, output, notes)
        return Extracted([tuple(row) for row in read_rows(output)], read_notes(notes))


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
