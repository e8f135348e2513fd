"""Edits to a finished project of two conditions, and the exact jobs that each one reruns."""

import os
import shutil

import pytest
import yaml

from hexapla.layout import Training, installed
from tests.support.projects import condition, editing, planned_jobs, states, toy_layout, toy_project

SCORING = {"model": 2, "translate": 2, "score": 2}
TRAINING = {"train": 2} | SCORING
SPLITTING = {"hold_out": 1, "split": 1, "supplies": 1, "segment": 1, "mix": 2} | TRAINING
ONE_CONDITION = {"mix": 1, "train": 1, "model": 1, "translate": 1, "score": 1}
READING = {"extract": 1}


def setting(*keys, value):
    def edit(folder):
        with editing(folder) as place:
            for key in keys[:-1]:
                place = place[key]
            place[keys[-1]] = value

    return edit


def appending(file, text):
    def edit(folder):
        (folder / file).write_text((folder / file).read_text() + text)

    return edit


def changing_no_result(folder):
    """The project has been moved, too."""
    config = yaml.safe_load((folder / "config.yaml").read_text())
    config |= {"split": {"ratio": [7, 1, 2]}, "compute": {"account": "bibles"}}
    config["recipes"]["tiny"]["weight_decay"] = 0.0
    config["experiments"][0]["data"] = ["w2w", "base", "w2w"]
    (folder / "config.yaml").write_text("# A comment.\n" + yaml.safe_dump(config, sort_keys=True))
    appending("bibles/swh/RUT.usfm", "")(folder)


def losing_snakemakes_records(folder):
    shutil.rmtree(folder / ".snakemake")
    setting("recipes", "tiny", "beam", value=3)(folder)


def losing_a_model(folder):
    """As when a training's process is killed before it has written a line of its log."""
    training = Training(condition(), 0)
    shutil.rmtree(toy_layout(folder).trained(training))
    toy_layout(folder).log("train", training).unlink()


# The edit, the jobs that it reruns apart from the report, and the states of `base` and `w2w`.
EDITS = {
    "comments, order, defaults, compute and time stamps": (changing_no_result, None, "done done"),
    "a credit": (setting("sources", "bible", "credit", value="Someone"), {}, "done done"),
    "the beam": (setting("recipes", "tiny", "beam", value=3), SCORING, "waiting waiting"),
    "the beam, without .snakemake": (losing_snakemakes_records, SCORING, "waiting waiting"),
    "a lost model": (losing_a_model, dict.fromkeys(TRAINING, 1), "waiting done"),
    "the recipe": (setting("recipes", "tiny", "updates", value=81), TRAINING, "waiting waiting"),
    "the split": (setting("split", value={"ratio": [8, 1, 1]}), SPLITTING, "waiting waiting"),
    "an added segmentation": (
        setting("experiments", 0, "segmentations", value=["tok", "char"]),
        {"supplies": 1, "segment": 1, "mix": 2} | TRAINING,
        "done done waiting waiting",
    ),
    "added back-translation, with its reverse model": (
        setting("experiments", 0, "data", value=["base", "w2w", "bt-1x"]),
        ONE_CONDITION | {"supplies": 1, "sample": 1, "back_translate": 1, "mix": 2, "train": 2},
        "done done waiting",
    ),
    "a removed condition": (setting("experiments", 0, "data", value=["base"]), {}, "done"),
    "a dictionary's content": (
        appending("words.tsv", "mia\thundred\n"),
        READING | {"supplies": 1} | ONE_CONDITION,
        "done waiting",
    ),
    "unused text": (appending("news.txt", "\nTen nine.\n"), READING, "done done"),
    "a Bible's content": (
        appending("bibles/swh/RUT.usfm", "Moja.\n"),
        READING | {"align": 1} | SPLITTING,
        "waiting waiting",
    ),
}


@pytest.mark.parametrize(("edit", "jobs", "expected"), EDITS.values(), ids=EDITS)
def test_an_edit_reruns_exactly_what_depends_on_it(finished, edit, jobs, expected):
    edit(finished)
    assert states(finished) == expected.split()
    assert planned_jobs(finished) == ({} if jobs is None else jobs | {"report": 1, "all": 1})
    assert states(finished) == expected.split()


def test_an_environment_that_is_due_hides_no_other_job(finished):
    os.utime(finished / installed("sockeye"), (0, 0))
    shutil.rmtree(finished / ".snakemake")
    setting("name", value="another")(finished)
    jobs = planned_jobs(finished)
    assert (jobs["install_sockeye"], jobs["train"], jobs["report"]) == (1, 2, 1)


def test_a_dry_run_of_a_thousand_conditions_is_quick(tmp_path):
    grid = {"directions": ["swh-eng"], "segmentations": ["tok", "syl", "char", "bpe-500", "bpe-2k"]}
    grid |= {"data": ["base", "w2w", "wbw-1x", "bt-1x"], "seeds": list(range(50))}
    toy_project(tmp_path, experiment=grid)
    before = os.times()
    jobs = planned_jobs(tmp_path)
    after = os.times()
    assert (jobs["score"], jobs["train"]) == (1000, 1250)
    # CPU time, which other work on the machine does not lengthen.
    assert sum(after[2:4]) - sum(before[2:4]) < 30
