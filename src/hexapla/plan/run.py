"""One run of the workflow: what it was asked for, and what happens at its start and end."""

import os
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from hexapla.config.load import load_project, save_project
from hexapla.config.project import Project
from hexapla.errors import HexaplaError
from hexapla.files import write_text
from hexapla.jobs.logs import STOPPED, last_attempt, mark_queued
from hexapla.jobs.signals import lead_jobs, pass_on_sigterm
from hexapla.layout import RUN_LOCK, Condition, Layout, Training, grid
from hexapla.plan.checks import checked_project
from hexapla.plan.feasibility import check_condition
from hexapla.plan.graph import Graph, Job
from hexapla.plan.needs import Needs
from hexapla.plan.polling import poll_with_one_timer
from hexapla.plan.resources import Resources
from hexapla.plan.status import Standing
from hexapla.plan.summary import print_failures, report_so_far
from hexapla.sources.checksums import refresh_checksums

DEFAULT_CONFIG = Path("config.yaml")


class Run:
    """Takes the Snakefile's `workflow` object. A mistake in the config ends the process."""

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self._lock = FileLock(RUN_LOCK, thread_local=False)
        self._further_jobs: Counter[Job] = Counter()
        _prepare_environment()
        with _ending_on_error():
            self.project = self._load()
            self.layout = Layout.of(self.project)
            self._wanted = grid(self.project)
            self.needs = Needs(self.project, self._wanted)
            self._graph = Graph(self.needs)
            self.resources = Resources(workflow, self._graph)
            if workflow.is_main_process:
                self._refresh_sources()
                self._freeze_config()
        # Snakemake tells its targets only after it has read the Snakefile, and has no hook there.
        self._build_dag, workflow._build_dag = workflow._build_dag, self._build_for_targets

    def gates(self, rule: str) -> Callable[[Any], list[str]]:
        """What a training waits for, if it is due. A finished one must not depend on them.

        `ancient` will not do: Snakemake overlooks all changes behind an ancient file that is due.
        """

        def files(wildcards: Any) -> list[str]:
            job = Job(rule, *wildcards)
            is_due = self._is_forced(job) or not self._standing.is_up_to_date(job)
            return self._graph.gates(job) if is_due else []

        return files if self._workflow.is_main_process else lambda wildcards: []

    def start(self) -> None:
        dag, scheduler = self._workflow.dag, self._workflow.scheduler
        due = {_job(job) for job in dag.needrun_jobs() if job.log}
        try:
            self._lock.acquire(timeout=1)
        except Timeout:
            sys.exit(f"Error: another run is at work in {Path.cwd()}. Wait for it, or stop it.")
        with _ending_on_error():
            save_project(self.project, self.layout.resolved_config)
            for job in due:
                mark_queued(self.layout.log(*job))
                if job.rule == "train" and self._is_forced(job):
                    write_text(self.layout.retrain_request(Training.parse(str(job.name))), "")
            self.resources.plan(due)
        dag.update_priority()
        poll_with_one_timer(scheduler)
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

    def _refresh_sources(self) -> None:
        """The records are another run's own while it holds the lock."""
        if self.layout.root.exists():
            with suppress(Timeout), self._lock.acquire(blocking=False):
                for name, source in self.project.sources.items():
                    refresh_checksums(source.path, self.layout.checksums(name))

    def _freeze_config(self) -> None:
        """Cluster jobs read the config again, perhaps days later: give them the resolved one."""
        settings = self._workflow.config_settings
        settings.configfiles, settings.config_args = [self.layout.resolved_config.absolute()], []

    def _build_for_targets(self) -> None:
        dag = self._workflow.dag
        if self._workflow.is_main_process:
            with _ending_on_error():
                self._wanted = self._wanted_conditions()
                self.needs.want(self._wanted)
                self._forced = {*map(str, dag.forcefiles), *(rule.name for rule in dag.forcerules)}
                self._standing = Standing(self._graph)
                last = [Job("report"), *(Job("draft", name) for name in self.project.drafts)]
                last += [Job("score", str(condition)) for condition in self._wanted]
                again = self._standing.to_redo(last) if self.layout.logs.exists() else []
                dag.forcefiles.update(str(self._graph.output(job)) for job in again)
        self._build_dag()

    def _wanted_conditions(self) -> list[Condition]:
        """The conditions among the targets, which need not be in the grid, or else the grid."""
        targets = sorted(self._workflow.dag_settings.targets)
        asked = [self.layout.condition_at(Path(target)) for target in targets]
        conditions = [condition for condition in asked if condition]
        for condition in conditions:
            check_condition(self.project, condition)
        return conditions if asked and all(asked) else [*grid(self.project), *conditions]

    def _is_forced(self, job: Job) -> bool:
        """By the user. What a killed run left is forced too, but must not start anew."""
        return job.rule in self._forced or str(self._graph.output(job)) in self._forced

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


@contextmanager
def _ending_on_error() -> Iterator[None]:
    try:
        yield
    except (HexaplaError, OSError) as error:
        sys.exit(f"Error: {error}")


def _job(job: Any) -> Job:
    return Job(job.rule.name, *job.wildcards)


def _prepare_environment() -> None:
    """Jobs inherit it."""
    lead_jobs()
    # Snakemake puts Python's path into shell commands without quotes.
    if shlex.quote(sys.executable) != sys.executable:
        python = Path(sys.executable)
        os.environ["PATH"] = os.pathsep.join([str(python.parent), *os.get_exec_path()])
        sys.executable = python.name
