"""What users stored with a release opens whole in every later one.

Each folder here is from one release, by record.py. If a test fails, mend the code, not the folder.
"""

import shutil
import zipfile
from pathlib import Path

import pytest

from hexapla.config.load import load_project
from hexapla.decode.translator import Translator
from hexapla.evaluate.metrics import METRICS, corpus_score
from hexapla.evaluate.results import gather_results
from hexapla.evaluate.scores import (
    best_condition,
    current_scores,
    read_scores,
    read_statistics,
    score_condition,
)
from hexapla.files import read_json
from hexapla.glossary.storage import read_glossaries
from hexapla.layout import Layout
from hexapla.model.conversion import CONVERSION
from hexapla.model.convert import convert_to_ctranslate2

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/model.hexapla"))


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture
def results(release, tmp_path):
    """A copy of the release's results, with the model back in its condition's folder."""
    layout = Layout(shutil.copytree(release / "results", tmp_path / "results"))
    condition = best_condition(layout)
    with zipfile.ZipFile(release / "model.hexapla") as archive:
        archive.extractall(layout.model(condition))
    return load_project(layout.resolved_config), layout, condition


def assert_translates_as_recorded(model, release):
    translator = Translator(model, threads=1, device="cpu")
    recorded = read_json(release / "translations.json")
    assert len({case["to"] for case in recorded}) > 1
    for case in recorded:
        [[best]] = translator.alternatives([case["line"]], 1, to=case["to"])
        assert (best.text, best.score) == (case["text"], pytest.approx(case["score"], abs=0.01))


def test_the_first_release_is_among_them():
    assert "0.1.0" in [release.name for release in RELEASES]


def test_an_exported_model_translates_as_recorded(release):
    assert_translates_as_recorded(release / "model.hexapla", release)


def test_its_sockeye_weights_still_give_the_same_model(release, results):
    _, layout, condition = results
    shutil.rmtree(layout.model(condition) / CONVERSION)
    convert_to_ctranslate2(layout.model(condition))
    assert_translates_as_recorded(layout.model(condition), release)


def test_stored_statistics_give_the_stored_scores(results):
    project, layout, condition = results
    scores = current_scores(project, layout, condition)
    assert set(scores["sets"]) == {"dev", "test"}
    for name, found in scores["sets"].items():
        for metric, counts in read_statistics(layout, condition, name, METRICS, False).items():
            assert 0 < found[metric] < 100
            assert corpus_score(metric, counts) == pytest.approx(found[metric])
    [reported] = gather_results(project, layout, {condition: scores})
    estimate = reported.main.estimates["chrf"][condition]
    assert estimate.score == pytest.approx(scores["sets"]["test"]["chrf"])


def test_the_stored_translations_score_the_same_today(results):
    project, layout, condition = results
    then = read_scores(layout.scores(condition))["sets"]
    score_condition(project, layout, condition)
    now = read_scores(layout.scores(condition))["sets"]
    for name, found in then.items():
        assert now[name]["words"] == found["words"]
        for metric in METRICS:
            assert now[name][metric] == pytest.approx(found[metric])


def test_a_glossary_in_the_first_format_glosses_as_it_did():
    [glossary] = read_glossaries(Path(__file__).with_name("glossary-1.json")).values()
    _, fills = glossary.hide("Moja Bafeli mbili ndege tatu Mexico walisafiri.")
    assert list(fills.values()) == ["Baphel", "bird", "Mexico", "travel"]
