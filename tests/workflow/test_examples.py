import pytest

from hexapla.config.load import load_project
from hexapla.layout import grid
from hexapla.plan.checks import checked_project
from tests.support.projects import ROOT, planned_jobs

OPEN = ["config.yaml", "examples/swahili.yaml", "examples/basque-nt.yaml"]
OPEN += ["examples/sicilian.yaml", "examples/bibles-paper/swahili.yaml", "examples/hungarian.yaml"]
OPEN += sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("examples/results/*.yaml"))


@pytest.mark.parametrize("name", OPEN)
def test_an_example_on_open_data_needs_no_file_of_the_users(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project = checked_project([ROOT / name])
    assert grid(project)
    assert all(source.licence and source.credit for source in project.sources.values())


def test_the_papers_configs_plan_its_132_trainings(tmp_path):
    trainings = {}
    for name in ("basque", "navajo"):
        config = ROOT / "examples" / "bibles-paper" / f"{name}.yaml"
        for source in load_project(config).sources.values():
            (tmp_path / source.path).mkdir(parents=True, exist_ok=True)
        trainings[name] = planned_jobs(tmp_path, "--configfile", config)["train"]
    assert trainings == {"basque": 88, "navajo": 44}
