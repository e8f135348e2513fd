"""What a run says at its end."""

import sys
from collections import defaultdict
from collections.abc import Iterable

from hexapla.config.project import Project
from hexapla.errors import HexaplaError
from hexapla.jobs.logs import last_attempt
from hexapla.layout import Condition, Layout
from hexapla.plan.graph import Graph, Job
from hexapla.plan.status import Standing

_NAMED_CONDITIONS = 5
_NEVER_BEGAN = "it was refused or stopped before it began. The lines above may say why."


def report_so_far(project: Project, layout: Layout) -> None:
    """Writes and prints the report of the conditions that have finished."""
    from hexapla.report.build import write_report
    from hexapla.report.terminal import print_scores

    found = Standing.of_project(project).conditions()
    failures = {name: status.log for name, status in found.items() if status.cause and status.log}
    outdated = {name for name, status in found.items() if status.state != "done"}
    layout.reported.unlink(missing_ok=True)
    write_report(project, layout, failures, outdated)
    print_scores(layout)


def print_failures(graph: Graph, wanted: Iterable[Condition], failed: Iterable[Job]) -> None:
    """Reports what did finish, then names each failure with its cause and its log."""
    project, layout, standing = graph.project, graph.layout, Standing(graph)
    try:
        if any(status.state == "done" for status in standing.conditions().values()):
            report_so_far(project, layout)
    except (HexaplaError, OSError) as error:
        print(f"No report could be made: {error}", file=sys.stderr)
    stopped = defaultdict(list)
    for condition in wanted:
        if standing.of(condition).state != "done":
            for job in graph.leading_to(Job("score", str(condition)), gates=True):
                stopped[job].append(str(condition))
    sys.stdout.flush()
    for job in sorted(failed, key=str):
        log, names = layout.log(*job), stopped[job]
        attempt = last_attempt(log)
        lines = [
            f"\nFailed: {' '.join(filter(None, job))}",
            f"Cause: {(attempt and attempt.cause) or _NEVER_BEGAN}",
            f"Log: {log}",
        ]
        if names:
            more = f" and {n} more" if (n := len(names[_NAMED_CONDITIONS:])) else ""
            lines.append(f"Conditions stopped: {', '.join(names[:_NAMED_CONDITIONS])}{more}")
        print("\n  ".join(lines), file=sys.stderr)
