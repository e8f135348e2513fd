"""Snakemake's messages, cut down to progress and problems. Its log file still gets them all."""

import io
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr

_SHOWN_NOTICES = ("Trying to restart", "has been submitted")
# A failed job reports its own error, and the closing summary repeats it.
_NOISE = (
    "Assuming unrestricted shared filesystem usage",
    "CalledProcessError",
    "Exiting because a job execution failed",
    "At least one job did not complete",
    "MinJobAge",
    "were not present when the DAG was created",
    "Ignore corrupted or currently written metadata",
)


@contextmanager
def without_profile_notice() -> Iterator[None]:
    """Snakemake prints it while it reads its options, where its usage errors go too."""
    printed = io.StringIO()
    try:
        with redirect_stderr(printed):
            yield
    finally:
        sys.stderr.write(
            re.sub(r"Using .*default command line arguments.\n", "", printed.getvalue())
        )


class CalmTerminal(logging.Filter):
    """Rewords what reaches the terminal. Pass `attach` to the `addFilter` of Snakemake's logger."""

    def __init__(self) -> None:
        super().__init__()
        self.nothing_to_do = False
        self._names: dict[int, str] = {}
        self._finished = ""
        self._started = self._has_closing_step = False
        self._terminal = logging.StreamHandler()

    def attach(self, record: logging.LogRecord) -> bool:
        """Snakemake makes its handlers only once it runs, so they are looked for at each record."""
        for handler in logging.getLogger(record.name).handlers:
            if handler.name == "DefaultStreamHandler":
                handler.addFilter(self)
        return True

    def filter(self, record: logging.LogRecord) -> bool:
        if line := self._line(vars(record), record.levelno):
            self._terminal.handle(logging.makeLogRecord({"msg": line}))
        return False

    def _line(self, facts: dict, level: int) -> str | None:
        text = str(facts["msg"])
        match str(facts.get("event")):
            case "workflow_started":
                self._started = True
            case "job_info":
                parts = [facts["rule_name"], *dict(facts["wildcards"]).values()]
                self._names[facts["jobid"]] = " ".join(parts)
            case "job_finished":
                self._finished = self._names.get(facts["job_id"], "")
            case "progress" if self._finished != "all":
                steps = facts["total"] - self._has_closing_step
                return f"Step {facts['done']} of {steps} done: {self._finished}"
            case "run_info":
                self._has_closing_step = "all" in facts["stats"]
            case "job_error" if facts["rule_msg"]:
                return f"[{self._names[facts['jobid']]}] {facts['rule_msg']}"
            case "job_error":
                pass
            case _ if text.startswith("Nothing to be done"):
                self.nothing_to_do = True
                return "Everything is up to date."
            case _ if level >= logging.WARNING or not self._started:
                return None if any(noise in text for noise in _NOISE) else text
            case _ if any(notice in text for notice in _SHOWN_NOTICES):
                return self._with_job_name(text)
        return None

    def _with_job_name(self, text: str) -> str:
        return re.sub(r"\b[Jj]ob (\d+)", lambda found: self._names[int(found[1])], text, count=1)
