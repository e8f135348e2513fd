from pathlib import Path
from types import SimpleNamespace

from hexapla.config.load import load_project
from hexapla.layout import grid
from hexapla.plan.graph import Graph, Job
from hexapla.plan.needs import Needs
from hexapla.plan.resources import Resources
from tests.support.projects import toy_project


def threads_of_a_run(cores, seeds):
    """For the trainings with these seeds, if only they are due."""
    project = load_project(Path("config.yaml"))
    settings = SimpleNamespace(default_resources=None, cores=cores)
    here = {"dryrun": False, "non_local_exec": False, "remote_exec": False}
    workflow = SimpleNamespace(resource_settings=settings, cores=cores, **here)
    resources = Resources(workflow, Graph(Needs(project, grid(project))))
    names = [f"swh-eng/tok/base/quick/seed{seed}/step0" for seed in seeds]
    resources.plan({Job("train", name) for name in names})
    return [resources.threads("train")([name]) for name in names]


def test_a_run_that_carries_on_another_keeps_its_threads(tmp_path, monkeypatch):
    entry = {"recipes": ["quick"], "seeds": [1, 2, 3]}
    toy_project(tmp_path, experiment=entry, compute={"device": "cpu"})
    monkeypatch.chdir(tmp_path)
    assert threads_of_a_run(2, seeds=[1, 2]) == [1, 1]
    assert threads_of_a_run(2, seeds=[2]) == [1]
    assert threads_of_a_run(2, seeds=[3]) == [2]
    assert threads_of_a_run(4, seeds=[3]) == [4]
