"""The workflow's jobs and what each waits for, without Snakemake, which takes seconds to load."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hexapla.layout import NAME_PATTERNS, TRAIN, Layout, installed
from hexapla.plan.drafts import DraftNeeds
from hexapla.plan.needs import Need, Needs

_INSTALLS = {"install_sockeye": "sockeye", "install_mxnet": "sockeye-mxnet"}


class Job(NamedTuple):
    rule: str
    name: str | None = None


def _outputs(layout: Layout) -> dict[str, Path]:
    """An output of each rule, as the rule spells it."""
    return {
        **{rule: installed(environment) for rule, environment in _INSTALLS.items()},
        "fetch": layout.checksums("{source}"),
        "extract": layout.extracted("{source}"),
        "align": layout.aligned_bibles,
        "hold_out": layout.held_out,
        "split": layout.corpus("{pair}"),
        "supplies": layout.supplied,
        "segment": layout.segmenter("{segmenting}"),
        "sample": layout.sample("{sample}"),
        "back_translate": layout.back_translation("{back_translation}"),
        "mix": layout.training_text("{training}", TRAIN),
        "train": layout.trained("{training}"),
        "model": layout.model("{condition}"),
        "translate": layout.translations("{condition}"),
        "score": layout.scores("{condition}"),
        "report": layout.score_table,
        "final_model": layout.final_model("{direction}"),
        "draft": layout.drafted("{draft}"),
    }


_WILDCARD = re.compile(r"\{(\w+)\}")


def _pattern(output: Path) -> re.Pattern[str]:
    parts = _WILDCARD.split(str(output))
    return re.compile(
        "".join(f"({NAME_PATTERNS[p]})" if i % 2 else re.escape(p) for i, p in enumerate(parts))
    )


class Graph:
    def __init__(self, needs: Needs) -> None:
        self.project, self.layout = needs.project, needs.layout
        self._needs, self._draft_needs = needs, DraftNeeds(needs)
        self._outputs = _outputs(self.layout)
        self._patterns = {rule: _pattern(output) for rule, output in self._outputs.items()}
        self.need, self.maker = cache(self._need), cache(self._maker)

    def output(self, job: Job) -> Path:
        return Path(_WILDCARD.sub(lambda _: str(job.name), str(self._outputs[job.rule])))

    def makers(self, files: Iterable[str]) -> list[Job]:
        return [job for file in files if (job := self.maker(file))]

    def gates(self, job: Job) -> list[str]:
        """What a job waits for, though a change in it reruns nothing."""
        if job.rule == "final_model":
            return self._draft_needs.before_final_model(str(job.name))
        return self._needs.before_training(str(job.name)) if job.rule == "train" else []

    def leading_to(self, *last: Job, gates: bool = False) -> list[Job]:
        """These jobs and all before them, in order."""
        ordered: dict[Job, None] = {}

        def visit(job: Job) -> None:
            if job not in ordered:
                for before in self.makers(
                    self.need(job).files + (self.gates(job) if gates else [])
                ):
                    visit(before)
                ordered[job] = None

        for job in last:
            visit(job)
        return list(ordered)

    def _need(self, job: Job) -> Need:
        if job.rule in _INSTALLS:
            return Need([], "")
        method = getattr(self._needs, job.rule, None) or getattr(self._draft_needs, job.rule)
        return method() if job.name is None else method(job.name)

    def _maker(self, file: str) -> Job | None:
        for rule, pattern in self._patterns.items():
            if match := pattern.fullmatch(file):
                return Job(rule, *match.groups())
        return None
