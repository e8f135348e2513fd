"""Each reference engine trains a paper's recipe, and the workflow translates and scores with it."""

import csv

import pytest

from hexapla.layout import Condition, Layout
from hexapla.model.manifest import read_manifest
from tests.support.mxnet import require_mxnet
from tests.support.projects import snakemake, toy_project
from tests.support.reference import SHRUNK


@pytest.mark.parametrize(("base", "engine"), [("liu", "sockeye"), ("wdowiak", "sockeye-mxnet")])
def test_a_reference_engine_learns_through_the_workflow(
    tmp_path, environments, hexapla, base, engine
):
    if engine == "sockeye-mxnet":
        require_mxnet(environments)
    toy_project(tmp_path, environments, recipes={"tiny": {"base": base, "engine": engine} | SHRUNK})
    snakemake(tmp_path)

    layout = Layout(tmp_path / "results" / "toy")
    with layout.score_table.open() as table:
        scores = {row["testset"]: row for row in csv.DictReader(table, delimiter="\t")}
    assert float(scores["test"]["chrf"]) > 70
    model = layout.model(Condition.parse("swh-eng/tok/base/tiny/seed1"))
    assert read_manifest(model).recipe["engine"] == engine
    assert any(f"Training with {engine} " in log.read_text() for log in layout.logs.rglob("*.log"))
    assert hexapla("translate", model, input="Moja tatu mbili nne.\n").stdout == (
        "One three two four.\n"
    )


def test_a_setting_that_the_engine_lacks_stops_the_run_before_any_job(tmp_path):
    toy_project(tmp_path, recipes={"tiny": {"base": "liu", "engine": "sockeye-mxnet"}})
    assert "Set {clip_norm: null}" in snakemake(tmp_path, succeeds=False)
    assert not list(tmp_path.rglob("extracted.tsv"))
