"""How each condition and draft stands, as its outputs and the logs of its jobs tell."""

from collections.abc import Container, Iterable
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from hexapla.config.project import Project
from hexapla.jobs.logs import Attempt, digest, last_attempt
from hexapla.layout import Condition, grid
from hexapla.plan.graph import Graph, Job
from hexapla.plan.needs import Needs
from hexapla.sources.checksums import has_changed

# A condition is not yet running while the sources that all conditions share are being read.
_CONDITION_RULES = {"sample", "back_translate", "mix", "train", "model", "translate", "score"}
_DRAFT_RULES = {"final_model", "draft"}


class Status(NamedTuple):
    state: Literal["done", "running", "failed", "waiting"]
    log: Path | None = None
    cause: str | None = None


class Standing:
    """The state of the disk at one moment: each file is looked at once."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._layout = graph, graph.layout
        self._attempt = cache(lambda job: last_attempt(self._layout.log(*job)))
        self._changed = cache(self._last_change)

    @classmethod
    def of_project(cls, project: Project) -> "Standing":
        return cls(Graph(Needs(project, grid(project))))

    def conditions(self) -> dict[Condition, Status]:
        return {condition: self.of(condition) for condition in grid(self._graph.project)}

    def drafts(self) -> dict[str, Status]:
        names = self._graph.project.drafts
        return {name: self._status(Job("draft", name), _DRAFT_RULES) for name in names}

    def of(self, condition: Condition) -> Status:
        return self._status(Job("score", str(condition)), _CONDITION_RULES)

    def is_up_to_date(self, job: Job) -> bool:
        output = self._graph.output(job)
        return output.exists() and self._changed(job) <= output.stat().st_mtime

    def to_redo(self, last: Iterable[Job]) -> list[Job]:
        """Of these jobs and those before them, the ones that Snakemake could take for finished.

        It records a failed job's settings as if the job had succeeded, and keeps what was made
        from the job's earlier output. And its records may not have been copied with the results.
        """
        return [
            job
            for job in self._graph.leading_to(*last)
            if self._is_unsettled(job) or (job.rule == "score" and not self.is_up_to_date(job))
        ]

    def _status(self, last: Job, own_rules: Container[str]) -> Status:
        if self.is_up_to_date(last):
            return Status("done")
        jobs = self._graph.leading_to(last, gates=True)
        for job in jobs:
            attempt = self._attempt(job)
            if attempt and attempt.state == "running" and job.rule in own_rules:
                return Status("running", self._layout.log(*job))
        for job in jobs:
            if (attempt := self._current_attempt(job)) and attempt.cause:
                return Status("failed", self._layout.log(*job), attempt.cause)
        return Status("waiting")

    def _current_attempt(self, job: Job) -> Attempt | None:
        """An attempt that was cut short before it logged its settings counts too."""
        attempt = self._attempt(job)
        current = attempt and attempt.settings in ("", digest(self._graph.need(job).settings))
        return attempt if current else None

    def _is_unsettled(self, job: Job) -> bool:
        if not self._graph.output(job).exists():
            return True
        attempt = self._attempt(job)
        return attempt is not None and not (attempt.state == "done" and self._current_attempt(job))

    def _last_change(self, job: Job) -> float:
        """When anything that the job depends on last changed. Infinite if it is about to."""
        graph = self._graph
        if self._is_unsettled(job):
            return float("inf")
        if job.rule == "fetch":
            source = graph.project.sources[str(job.name)].path
            return float("inf") if has_changed(source, graph.output(job)) else 0
        files = graph.need(job).files
        written = [path.stat().st_mtime for path in map(Path, files) if path.exists()]
        return max([*written, *map(self._changed, graph.makers(files))], default=0)
