"""The whole DAG, on a toy language that a model learns in seconds."""

import csv

import pytest

from hexapla.files import read_json, read_lines, write_rows
from tests.support.projects import planned_jobs, snakemake, toy_project, write_config
from tests.support.tiny_model import toy_pairs

CONDITIONS = [
    "swh-eng/tok/base/tiny/seed1",
    "swh-eng/tok/auto+w2w+wbw-1x+bt-1x/tiny/seed1",
    "swh-eng/tok/three/longer/seed1",
    "swh-ita/tok/three/longer/seed1",
    "swh-eng/parent/lessons/tuned/seed1",
]


def entry(condition):
    keys = ("directions", "segmentations", "data", "recipes")
    return {key: [name] for key, name in zip(keys, condition.split("/"), strict=False)}


@pytest.fixture(scope="module")
def run(tmp_path_factory, environments):
    folder = tmp_path_factory.mktemp("whole")
    config = toy_project(folder, environments, experiments=list(map(entry, CONDITIONS)))
    lessons = [(f"Somo {swh}", f"Lesson {eng}") for swh, eng in toy_pairs(300, 5)]
    write_rows(folder / "lessons.tsv", [("swh", "eng"), *lessons])
    config["sources"] |= {
        "bibbia": {"kind": "bible", "language": "ita", "path": "bibles/ita"},
        "lessons": {"kind": "parallel", "languages": ["swh", "eng"], "path": "lessons.tsv"},
    }
    config["split"] = {"test": ["JON"]}
    config["data"] = {
        "three": {"directions": ["swh-eng", "eng-ita"]},
        "lessons": {"sources": ["lessons"]},
    }
    config["recipes"] |= {
        "longer": {"base": "tiny", "updates": 500},
        "tuned": {"base": "tiny", "updates": 5, "learning_rate": 1e-4, "parent": CONDITIONS[0]},
    }
    write_config(folder, config)
    return folder, config, snakemake(folder)


def results(run):
    return run[0] / "results" / "toy"


def chrf(run):
    with (results(run) / "scores.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {(row["condition"], row["testset"]): float(row["chrf"]) for row in rows}


def test_each_model_learns_its_language(run):
    for condition in CONDITIONS[:3]:
        assert chrf(run)[condition, "test"] > 90
        assert chrf(run)[condition, "test-books"] > 90


def test_the_run_ends_with_the_table_and_the_report(run):
    assert "chrF" in run[2]
    assert "Report: results/toy/report.html" in run[2]
    assert CONDITIONS[1] in (results(run) / "report.html").read_text()


def test_a_mix_has_all_its_parts(run):
    parts = read_json(results(run) / CONDITIONS[1] / "data.json")["parts"]
    names = [part["part"] for part in parts if part["pairs"]]
    assert names == ["parallel", "glossed text", "words", "word-by-word", "back-translation"]


def test_only_a_mix_with_a_glossary_gives_its_model_one(run):
    found = [(results(run) / name / "model" / "glossary.json").exists() for name in CONDITIONS[:2]]
    assert found == [False, True]


def test_five_updates_from_a_parent_keep_what_it_knew(run):
    assert chrf(run)[CONDITIONS[4], "test"] > 90


def test_a_multilingual_model_is_trained_once_and_pivots(run):
    shared = [(results(run) / name / "model/params.best").stat().st_ino for name in CONDITIONS[2:4]]
    assert shared[0] == shared[1]
    pivoted = list(read_lines(results(run) / CONDITIONS[3] / "translations/pivoted/test.txt"))
    references = list(read_lines(results(run) / "corpus/ita-swh/test.ita"))
    assert sum(map(str.__eq__, pivoted, references)) > 0.8 * len(references)


def test_a_conditions_model_gives_the_lines_that_were_scored(run, hexapla):
    source = (results(run) / "corpus/ita-swh/test.swh").read_text()
    translated = hexapla("translate", results(run) / CONDITIONS[3] / "model", input=source).stdout
    assert translated == (results(run) / CONDITIONS[3] / "translations/test.txt").read_text()


def test_a_second_run_does_nothing(run):
    assert "Nothing to be done" in snakemake(run[0])


def test_an_added_condition_runs_alone(run):
    folder, config, _ = run
    added = [*config["experiments"], entry(CONDITIONS[0]) | {"seeds": [2]}]
    write_config(folder, config | {"experiments": added})
    jobs = planned_jobs(folder)
    write_config(folder, config)
    assert jobs == dict.fromkeys(
        ["mix", "train", "model", "translate", "score", "report", "all"], 1
    )


def test_one_scores_file_builds_only_what_it_needs(tmp_path):
    toy_project(tmp_path, experiment={"data": ["base", "w2w", "bt-1x"]})
    jobs = planned_jobs(tmp_path, "results/toy/eng-swh/char/base/tiny/seed3/scores.json")
    assert (jobs["extract"], jobs["train"], jobs["score"]) == (2, 1, 1)
    assert "report" not in jobs


def test_a_users_config_inherits_nothing_from_the_one_beside_it(tmp_path):
    config = toy_project(tmp_path)
    del config["sources"]["words"], config["sources"]["news"]
    (tmp_path / "config.yaml").rename(tmp_path / "other.yaml")
    write_config(tmp_path, config)
    (tmp_path / "config.yaml").rename(tmp_path / "mine.yaml")
    (tmp_path / "other.yaml").rename(tmp_path / "config.yaml")
    assert planned_jobs(tmp_path, "--configfile", "mine.yaml")["extract"] == 2
