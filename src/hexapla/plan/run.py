"""One run of the workflow: what it was asked for, and what happens at its start and end."""

import os
import sys
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from hexapla.config.load import load_project, save_project
from hexapla.config.project import Project
from hexapla.errors import HexaplaError
from hexapla.jobs.logs import failure_in
from hexapla.layout import RUN_LOCK, Condition, Layout, Training, grid
from hexapla.plan.checks import checked_project
from hexapla.plan.feasibility import check_condition
from hexapla.plan.needs import Needs
from hexapla.sources.checksums import refresh_checksums

DEFAULT_CONFIG = Path("config.yaml")


class Run:
    """Takes the Snakefile's `workflow` object. A mistake in the config ends the process."""

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self._lock = FileLock(RUN_LOCK, blocking=False, thread_local=False)
        try:
            self.project = self._load()
            self.layout = Layout.of(self.project)
            self.wanted = self._wanted()
            if workflow.is_main_process:
                self._prepare()
        except (HexaplaError, OSError) as error:
            sys.exit(f"Error: {error}")
        self.needs = Needs(self.project, self.wanted)

    def start(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            sys.exit(f"Error: another run is at work in {Path.cwd()}. Wait for it, or stop it.")
        save_project(self.project, self.layout.resolved_config)
        for training in self._forced_trainings():
            request = self.layout.retrain_request(training)
            request.parent.mkdir(parents=True, exist_ok=True)
            request.touch()

    def finish(self) -> None:
        from hexapla.report.terminal import print_scores

        if any(job.rule.name == "report" for job in self._workflow.dag.finished_jobs):
            print_scores(self.layout)
        elif any(job.rule.name == "score" for job in self._workflow.dag.finished_jobs):
            report_so_far(self.project, self.layout)

    def fail(self) -> None:
        """Reports what did finish, then names each failure with its cause and its log."""
        from hexapla.plan.status import failed_logs

        try:
            if any(self.layout.scores(condition).exists() for condition in grid(self.project)):
                report_so_far(self.project, self.layout)
            stopped = failed_logs(self.project, self.layout)
        except (HexaplaError, OSError) as error:
            print(f"No report could be made: {error}", file=sys.stderr)
            stopped = {}
        for job in sorted(self._workflow.scheduler.failed, key=str):
            log = Path(job.log[0])
            names = [str(name) for name in self.wanted if stopped.get(name) == log]
            print(f"\nFailed: {' '.join([job.rule.name, *job.wildcards])}", file=sys.stderr)
            print(f"  Cause: {failure_in(log) or 'see the lines above.'}", file=sys.stderr)
            print(f"  Log: {log}", file=sys.stderr)
            if names:
                more = f" and {len(names) - 5} more" if len(names) > 5 else ""
                print(f"  Conditions stopped: {', '.join(names[:5])}{more}", file=sys.stderr)

    def _load(self) -> Project:
        # The Snakefile has no `configfile:`, which would lay a user's config over the quick start.
        settings = self._workflow.config_settings
        paths = [Path(os.path.relpath(path)) for path in settings.configfiles] or [DEFAULT_CONFIG]
        if self._workflow.is_main_process:
            return checked_project(paths, settings.config)
        return load_project(paths[0])

    def _wanted(self) -> list[Condition]:
        """The conditions among the targets, which need not be in the grid, or else the grid."""
        asked = [self.layout.condition_at(Path(target)) for target in self._targets()]
        conditions = [condition for condition in asked if condition]
        for condition in conditions:
            check_condition(self.project, condition)
        return conditions if asked and all(asked) else [*grid(self.project), *conditions]

    def _targets(self) -> list[str]:
        settings = self._workflow.dag_settings
        return sorted(settings.targets) if settings else []

    def _prepare(self) -> None:
        for name, source in self.project.sources.items():
            refresh_checksums(source.path, self.layout.checksums(name))
        # Cluster jobs read the config again, perhaps days later: give them the frozen one.
        settings = self._workflow.config_settings
        settings.configfiles, settings.config_args = [self.layout.resolved_config.absolute()], []

    def _forced_trainings(self) -> list[Training]:
        """Snakemake also forces the jobs that a killed run left, and those must not start anew."""
        settings = self._workflow.dag_settings
        forced = {*settings.forcerun, *(self._targets() if settings.forcetargets else ())}
        return [
            Training.parse(job.wildcards.training)
            for job in self._workflow.dag.needrun_jobs()
            if job.rule.name == "train"
            and (settings.forceall or not forced.isdisjoint(["train", *job.output]))
        ]


def report_so_far(project: Project, layout: Layout) -> None:
    """Writes and prints the report of the conditions that have finished."""
    from hexapla.plan.status import failed_logs
    from hexapla.report.build import write_report
    from hexapla.report.terminal import print_scores

    layout.reported.unlink(missing_ok=True)
    write_report(project, layout, failed_logs(project, layout))
    print_scores(layout)
