"""Records what this release stores, for all later ones to open: `python -m tests.stored.record`.

Run it for each release that changes a stored format. Never edit or replace an earlier folder.
"""

import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from hexapla.config.load import save_project
from hexapla.config.project import Project
from hexapla.corpus.examples import Example, write_set
from hexapla.decode.translator import Translator
from hexapla.evaluate.scores import score_condition
from hexapla.files import write_json
from hexapla.jobs.translating import translate_sets
from hexapla.layout import DEV, ENVIRONMENTS, TEST, TRAIN, Layout, grid
from hexapla.model.archive import write_archive
from hexapla.report.model_card import model_card
from hexapla.train.job import Machine
from hexapla.train.sockeye_install import use_sockeye
from tests.support.models import changed_copy
from tests.support.tiny_model import TINY, tiny_model, toy_pairs

DIRECTIONS = ("swh-eng", "eng-swh")
SCHEME = "bpe-40"
SMALL = {"width": 16, "feed_forward": 32, "updates": 1500}
# Processors round differently, so only a translation far ahead of the next best is recorded.
LEAD = 0.3


def record(folder, scratch):
    project = Project.model_validate(
        {
            "name": "stored",
            "sources": {
                code: {"kind": "bible", "language": code, "path": code} for code in ("swh", "eng")
            },
            "recipes": {"small": TINY.model_dump() | SMALL | {"both_directions": True}},
            "experiments": [
                {"directions": ["swh-eng"], "segmentations": [SCHEME], "recipes": ["small"]}
            ],
        }
    )
    layout, [condition] = Layout(folder / "results"), grid(project)
    use_sockeye(ENVIRONMENTS)
    trained = tiny_model(scratch, ENVIRONMENTS, directions=DIRECTIONS, scheme=SCHEME, **SMALL)
    model = changed_copy(trained, layout.model(condition), direction="swh-eng")
    save_project(project, layout.resolved_config)
    for seed, name in enumerate((TRAIN, DEV, TEST), 100):
        examples = [
            # Some references are freer than the model, so that no score is 100.
            Example(f"GEN 1:{verse}", "eng+swh", source, target.replace(" ten", " and ten"))
            for verse, (source, target) in enumerate(toy_pairs(20, seed), 1)
        ]
        write_set(layout, condition.direction, name, examples)
    translate_sets(project, layout, condition, Machine(ENVIRONMENTS, threads=1, device="cpu"))
    score_condition(project, layout, condition)
    write_archive(model, model_card(model), folder / "model.hexapla")
    write_json(folder / "translations.json", list(clear_translations(model)))
    shutil.rmtree(model)  # The exported file holds all of it.


def clear_translations(model):
    translator = Translator(model, threads=1, device="cpu")
    for direction in DIRECTIONS:
        source, to = direction.split("-")
        lines = [line for line, _ in toy_pairs(8, seed=7, direction=direction)]
        found = translator.alternatives(lines, 2, source=source, to=to)
        for line, (best, second) in zip(lines, found, strict=True):
            if best.score - second.score > LEAD:
                yield {"to": to, "line": line, "text": best.text, "score": round(best.score, 4)}


if __name__ == "__main__":
    release = Path(__file__).with_name(version("hexapla"))
    if release.exists():
        sys.exit(f"{release} is recorded already.")
    with tempfile.TemporaryDirectory() as temporary:
        record(release, Path(temporary))
