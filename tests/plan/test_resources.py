from pathlib import Path
from types import SimpleNamespace

from hexapla.config.load import load_project
from hexapla.files import write_lines
from hexapla.layout import TRAIN, Layout, grid
from hexapla.plan.graph import Graph, Job
from hexapla.plan.job_costs import JobCosts
from hexapla.plan.needs import Needs
from hexapla.plan.overview import plan_tables
from hexapla.plan.resources import Resources
from tests.support.projects import toy_project
from tests.support.results import make_project, write_corpora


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


def drafting_project(folder):
    drafts = {"ruth": {"source": "swh", "target": "eng", "books": ["RUT"]}}
    project, _ = make_project(
        folder, [{"directions": ["swh-eng"], "data": ["base"]}], drafts=drafts
    )
    layout = Layout.of(project)
    write_corpora(project, layout, train=300, dev=100, test=200)
    return project, layout


def test_a_final_model_asks_for_more_than_its_condition(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project, layout = drafting_project(tmp_path)
    costs, final = JobCosts(Graph(Needs(project, grid(project)))), Job("final_model", "swh-eng")
    training = costs.training(final)
    write_lines(layout.training_text(training, TRAIN), ["word " * 20] * 10_000)
    first, again = (costs.cost(job, 1, False) for job in (Job("train", str(training)), final))
    assert again.minutes > 1.3 * first.minutes
    assert again.megabytes > first.megabytes


def test_the_forecast_counts_the_final_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project, layout = drafting_project(tmp_path)
    each, whole = plan_tables(project, layout)
    (_, pairs, *_), (name, final_pairs, *_) = each.rows
    assert "final model of swh-eng" in name
    assert final_pairs > 1.8 * pairs
    assert whole.rows[0][:2] == [1, 2]
