"""One stand-in project with something for every part of the report, built once a run."""

from typing import NamedTuple

import lxml.html

from hexapla.config.project import Project
from hexapla.files import read_json, read_lines, write_lines, write_rows, write_text
from hexapla.layout import Condition, Layout, grid
from hexapla.report.build import write_report
from tests.support.results import add_segmenter, finish, make_project, vocabulary, write_corpora

MARKUP = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'> $\\x{ <!--"
FORMULA = "=1+1 " + MARKUP
ERROR_RATES = {"base": 0.4, "same": 0.4, "w2w": 0.7, "bt-1x": 0.2, "half": 0.55}
FAILED, MISSING = (Condition.parse(f"eng-heb/bpe-8k/{d}/quick/seed1") for d in ("dict", "w2w"))


class Reported(NamedTuple):
    project: Project
    layout: Layout

    def page(self):
        return lxml.html.fromstring(self.layout.report.read_text(encoding="utf-8"))

    def table(self, name):
        found = read_json(self.layout.exports / "report.json")["tables"][name]
        return [dict(zip(found["header"], row, strict=True)) for row in found["rows"]]


def build(folder):
    experiments = [
        {"directions": ["swh-eng"], "data": list(ERROR_RATES)},
        {"directions": ["eng-heb"], "seeds": [1, 2]},
        {"directions": ["eng-heb"], "data": ["dict", "w2w"]},
    ]
    lexicon = {
        "kind": "dictionary",
        "languages": ["swh", "eng"],
        "path": str(folder),
        "git": "https://me:hunter2@example.invalid/words.git",
        "commit": "0" * 40,
        "credit": FORMULA,
    }
    project, layout = make_project(
        folder,
        experiments,
        data={"same": {"base": "base"}, "half": {"fraction": 0.5}},
        split={"test": ["MRK"]},
        sources={"lexicon": lexicon},
    )
    write_corpora(project, layout)
    words = zip(vocabulary("swh")[:300], vocabulary("eng"), strict=False)
    write_rows(layout.extracted("lexicon"), (["word", *pair] for pair in words))
    write_text(layout.source_notes("lexicon"), "[]")
    write_text(layout.held_out, "")
    for language in ("swh", "eng"):
        path = layout.sentences(grid(project)[0].direction, "test", language)
        write_lines(path, [MARKUP, *list(read_lines(path))[1:]])

    for condition in grid(project):
        if condition not in (FAILED, MISSING):
            finish(project, layout, condition, ERROR_RATES[condition.data], seed=condition.seed)
    add_segmenter(project, layout, grid(project)[0])
    log = layout.logs / "train.log"
    write_text(log, "early\n" + "step\n" * 100 + f"\x1b[31mOut of memory\x1b[0m {MARKUP}\n")
    write_report(project, layout, {FAILED: log})
    return Reported(project, layout)
