"""One run of the workflow: what it was asked for, and what happens at its start and end."""

import os
import shlex
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from hexapla.config.load import load_project, save_project
from hexapla.config.project import Project
from hexapla.errors import HexaplaError
from hexapla.jobs.logs import STOPPED, last_attempt, mark_queued
from hexapla.jobs.signals import lead_jobs, pass_on_sigterm
from hexapla.layout import RUN_LOCK, Condition, Layout, Training, grid
from hexapla.plan.checks import checked_project
from hexapla.plan.feasibility import check_condition
from hexapla.plan.graph import Graph, Job
from hexapla.plan.needs import Needs
from hexapla.plan.resources import Resources
from hexapla.plan.status import Standing
from hexapla.plan.summary import print_failures, report_so_far
from hexapla.sources.checksums import refresh_checksums

DEFAULT_CONFIG = Path("config.yaml")
# Idle OpenMP threads spin for long by default. On a busy machine they then keep the working
# thread off its core, and training slows a hundredfold.
_BRIEF_SPINNING = {"GOMP_SPINCOUNT": "2000", "KMP_BLOCKTIME": "1"}


class Run:
    """Takes the Snakefile's `workflow` object. A mistake in the config ends the process."""

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self._lock = FileLock(RUN_LOCK, thread_local=False)
        settings = workflow.dag_settings
        self._targets = sorted(settings.targets) if settings else []
        self._forced = set(settings.forcerun) if settings else set()
        self._further_jobs: Counter[Job] = Counter()
        _prepare_environment()
        try:
            self.project = self._load()
            self.layout = Layout.of(self.project)
            self._wanted = self._wanted_conditions()
            self.needs = Needs(self.project, self._wanted)
            self._graph = Graph(self.needs)
            self.resources = Resources(workflow, self._graph)
            if workflow.is_main_process:
                self._prepare()
        except (HexaplaError, OSError) as error:
            sys.exit(f"Error: {error}")

    def start(self) -> None:
        dag, scheduler = self._workflow.dag, self._workflow.scheduler
        due = {_job(job) for job in dag.needrun_jobs() if job.log}
        try:
            self._lock.acquire(timeout=1)
            save_project(self.project, self.layout.resolved_config)
            for job in due:
                mark_queued(self.layout.log(*job))
            self._request_forced_trainings()
            self.resources.plan(due)
        except Timeout:
            sys.exit(f"Error: another run is at work in {Path.cwd()}. Wait for it, or stop it.")
        except OSError as error:
            sys.exit(f"Error: {error}")
        dag.update_priority()
        pass_on_sigterm(scheduler.exit_gracefully)
        handle_error = scheduler.error_callback
        scheduler.error_callback = lambda job: handle_error(self._with_retries_settled(job))

    def finish(self) -> None:
        from hexapla.report.terminal import print_scores

        rules = {job.rule.name for job in self._workflow.dag.finished_jobs}
        self.layout.thread_plan.unlink(missing_ok=True)
        if "report" in rules:
            print_scores(self.layout)
        elif "score" in rules:
            report_so_far(self.project, self.layout)

    def fail(self) -> None:
        scheduler = self._workflow.scheduler
        if scheduler.running or scheduler._user_kill or not scheduler.failed:
            print("\nStopped. The same command carries on from here.", file=sys.stderr)
        else:
            print_failures(self._graph, self._wanted, map(_job, scheduler.failed))

    def _load(self) -> Project:
        # The Snakefile has no `configfile:`, which would lay a user's config over the quick start.
        settings = self._workflow.config_settings
        paths = [Path(os.path.relpath(path)) for path in settings.configfiles] or [DEFAULT_CONFIG]
        if self._workflow.is_main_process:
            return checked_project(paths, settings.config)
        return load_project(paths[0])

    def _wanted_conditions(self) -> list[Condition]:
        """The conditions among the targets, which need not be in the grid, or else the grid."""
        asked = [self.layout.condition_at(Path(target)) for target in self._targets]
        conditions = [condition for condition in asked if condition]
        for condition in conditions:
            check_condition(self.project, condition)
        return conditions if asked and all(asked) else [*grid(self.project), *conditions]

    def _prepare(self) -> None:
        # The records are another run's own while it holds the lock.
        if self.layout.root.exists():
            with suppress(Timeout), self._lock.acquire(blocking=False):
                for name, source in self.project.sources.items():
                    refresh_checksums(source.path, self.layout.checksums(name))
        if self._workflow.dag_settings and self.layout.logs.exists():
            again = Standing(self._graph).to_redo(self._last_jobs())
            files = {str(self._graph.output(job)) for job in again}
            self._workflow.dag_settings.forcerun = self._forced | files
        # Cluster jobs read the config again, perhaps days later: give them the frozen one.
        settings = self._workflow.config_settings
        settings.configfiles, settings.config_args = [self.layout.resolved_config.absolute()], []

    def _last_jobs(self) -> list[Job]:
        targets = [os.path.relpath(target) for target in self._targets] or ["all"]
        jobs = self._graph.makers(targets)
        if not {"all", "report", str(self.layout.report)}.isdisjoint(targets):
            jobs.append(Job("report"))
        if "all" in targets:
            jobs += [Job("draft", name) for name in self.project.drafts]
        return jobs

    def _request_forced_trainings(self) -> None:
        """Only what the user forced starts anew, not what a killed run left."""
        settings = self._workflow.dag_settings
        forced = {*self._forced, *(self._targets if settings.forcetargets else ())}
        forced = set(map(os.path.relpath, forced))
        for job in self._workflow.dag.needrun_jobs():
            if job.rule.name == "train" and (settings.forceall or forced & {"train", *job.output}):
                request = self.layout.retrain_request(Training.parse(job.wildcards.training))
                request.parent.mkdir(parents=True, exist_ok=True)
                request.touch()

    def _with_retries_settled(self, job: Any) -> Any:
        """No retry mends an error, and a long job takes as many jobs as its length needs."""
        name = _job(job)
        attempt = last_attempt(self.layout.log(*name))
        if attempt and attempt.cause not in (None, STOPPED):
            job.attempt = job.restart_times + 1
        elif job.attempt > job.restart_times > 0 and not job.is_local:
            self._further_jobs[name] += 1
            if self._further_jobs[name] <= self.resources.further_jobs(name, job.threads):
                job.attempt = job.restart_times
        return job


def _job(job: Any) -> Job:
    return Job(job.rule.name, *job.wildcards)


def _prepare_environment() -> None:
    """Jobs inherit it."""
    lead_jobs()
    os.environ.update(_BRIEF_SPINNING | dict(os.environ))
    # Snakemake puts Python's path into shell commands without quotes.
    if shlex.quote(sys.executable) != sys.executable:
        python = Path(sys.executable)
        os.environ["PATH"] = os.pathsep.join([str(python.parent), *os.get_exec_path()])
        sys.executable = python.name
