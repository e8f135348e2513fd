from pathlib import Path

from filelock import FileLock

from hexapla.config.load import load_project
from hexapla.files import write_text
from hexapla.jobs.logs import FAILED, STARTED, digest, lock_of
from hexapla.layout import grid
from hexapla.plan.graph import Graph, Job
from hexapla.plan.needs import Needs
from hexapla.plan.status import Standing
from tests.support.projects import condition, toy_project


def test_a_draft_runs_with_its_own_jobs_and_fails_with_any_before_it(
    tmp_path, monkeypatch, hexapla
):
    toy_project(tmp_path, drafts={"rest": {"source": "biblia", "target": "bible"}})
    monkeypatch.chdir(tmp_path)
    project = load_project(Path("config.yaml"))
    graph = Graph(Needs(project, grid(project)))

    def logged(job, ending=""):
        log = graph.layout.log(*job)
        write_text(log, f"{STARTED}{digest(graph.need(job).settings)}\n{ending}")
        return log

    def draft():
        return Standing.of_project(project).drafts()["rest"]

    training = Job("train", f"{condition()}/step0")
    with FileLock(lock_of(logged(training))):
        assert draft().state == "waiting"
    log = logged(training, f"{FAILED}It diverged.")
    assert draft() == ("failed", log, "It diverged.")
    log.unlink()

    log = logged(Job("final_model", "swh-eng"))
    with FileLock(lock_of(log)):
        assert hexapla("status").stdout.splitlines() == [
            f"waiting  {condition()}",
            "running  draft rest",
            f"           Log: {log}",
            "1 running, 1 waiting",
        ]
