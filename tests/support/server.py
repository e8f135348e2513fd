"""`hexapla serve` on a free local port, over toy models and a small project."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from hexapla.files import write_lines, write_rows
from tests.support.models import results_around


@contextmanager
def serving(*arguments):
    """Gives the address that the command announces."""
    command = [Path(sys.executable).with_name("hexapla"), "serve", *arguments, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(line for line in process.stdout if line.startswith("Serving")).split()[-1]
        finally:
            process.terminate()


def project_with_references(model, folder):
    """Results in which all text with the word SECRET is from a source that is not published."""

    def source(kind, **settings):
        return {"kind": kind, "path": ".", **settings}

    sources = {
        "swh": source("bible", language="swh", publish=True, credit="Open Bible", licence="CC0"),
        "eng": source("bible", language="eng", publish=True),
        "modern": source("bible", language="eng"),
        "phrases": source("parallel", languages=["swh", "eng"]),
        "open": source("dictionary", languages=["eng", "swh"], publish=True),
        "closed": source("dictionary", languages=["swh", "eng"]),
    }
    layout, best = results_around(model, folder, sources=sources)
    rows = [
        ("GEN 1:1", "eng+swh", "Moja tatu saba.", "One three seven <b>."),
        ("GEN 1:2", "modern+swh", "Moja tatu.", "SECRET"),
        ("7", "phrases", "Moja tatu.", "SECRET"),
    ]
    write_rows(layout.references(best.direction, "train"), (row[:2] for row in rows))
    for column, language in enumerate(best.direction, 2):
        write_lines(layout.sentences(best.direction, "train", language), (r[column] for r in rows))
    write_rows(layout.extracted("open"), [("word", "one", "moja"), ("word", "single", "moja")])
    write_rows(
        layout.extracted("closed"),
        [("word", "tatu", "SECRET"), ("example", "Moja tatu.", "SECRET")],
    )
    return layout
