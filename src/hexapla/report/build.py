"""Writes the table of scores, the report and its exports from the conditions that have finished."""

import base64
import shutil
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import jinja2

from hexapla.config.project import Project
from hexapla.direction import Direction
from hexapla.evaluate.results import DirectionResults, gather_results
from hexapla.evaluate.scores import Scores
from hexapla.files import write_text
from hexapla.layout import Condition, Layout
from hexapla.report import wording
from hexapla.report.answer import answer
from hexapla.report.blocks import Block, Part, Plot, Ranking, Section, Table
from hexapla.report.examples import examples
from hexapla.report.exports import export_json, export_table
from hexapla.report.progress import progress
from hexapla.report.score_table import write_score_table
from hexapla.report.sections import data, papers, provenance, scores, weaknesses
from hexapla.report.templates import page_environment

TABLES, FIGURES = "tables", "figures"
_LISTED_ROWS = 300


def write_report(
    project: Project,
    layout: Layout,
    failures: Mapping[Condition, Path] = {},
    outdated: Container[Condition] = (),
) -> None:
    """`failures` gives the log of each failed condition. `outdated` ones' scores are left out."""
    state = progress(project, layout, failures, outdated)
    directions = gather_results(project, layout, state.finished)
    best = {results.best: results.chosen_on for results in directions if results.best}
    write_score_table(layout.score_table, state.finished, best)

    findings = _findings(project, layout, directions)
    background = _background(project, layout, state.finished)
    blocks = [b for section in findings + background for part in section.parts for b in part.blocks]
    page = _template().render(
        project=project,
        progress=state,
        answers=[answer(project, layout, results) for results in directions],
        findings=findings,
        examples=examples(layout, directions),
        background=background,
        images=_export(blocks, best, layout.exports),
        exports=layout.exports.relative_to(layout.report.parent).as_posix(),
    )
    write_text(layout.report, page)


def _findings(
    project: Project, layout: Layout, directions: Sequence[DirectionResults]
) -> list[Section]:
    def parts(blocks: Callable[[DirectionResults], Iterable[Block]]) -> list[Part]:
        return [_part(results.direction, blocks(results)) for results in directions]

    if not directions:
        return []
    methods = parts(lambda results: papers.blocks(project, results))
    failings = parts(lambda results: weaknesses.blocks(layout, results))
    return [
        Section("scores", "Scores", scores.INTRODUCTION, parts(scores.blocks)),
        Section("methods", "Methods compared", papers.INTRODUCTION, methods),
        Section("weaknesses", "Where it fails", weaknesses.INTRODUCTION, failings),
    ]


def _background(
    project: Project, layout: Layout, finished: Mapping[Condition, Scores]
) -> list[Section]:
    text = _part(None, data.blocks(project, layout, finished))
    origins = _part(None, provenance.blocks(project, layout, finished))
    return [
        Section("data", "Data", data.INTRODUCTION, [text]),
        Section("provenance", "Provenance", provenance.INTRODUCTION, [origins]),
    ]


def _part(direction: Direction | None, blocks: Iterable[Block]) -> Part:
    """Leaves out empty tables, and puts the direction into each name."""
    return Part(
        direction,
        [
            replace(block, name=f"{direction}-{block.name}") if direction else block
            for block in blocks
            if not isinstance(block, Table) or block.rows
        ],
    )


def _export(blocks: Sequence[Block], best: Iterable[Condition], folder: Path) -> dict[str, str]:
    """Writes every table and figure in place of the last report's. Returns each SVG, in Base64."""
    from hexapla.report.figures import save_figure

    for name in (TABLES, FIGURES):
        shutil.rmtree(folder / name, ignore_errors=True)
    tables = [block for block in blocks if isinstance(block, Table)]
    for table in tables:
        export_table(table, folder / TABLES)
    export_json(tables, {str(c.direction): str(c) for c in best}, folder / "report.json")
    return {
        block.name: base64.b64encode(save_figure(block, folder / FIGURES)).decode()
        for block in blocks
        if isinstance(block, Plot | Ranking)
    }


def _template() -> jinja2.Template:
    environment = page_environment("hexapla.report")
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {
        "arrow": wording.arrow,
        "counted": wording.counted,
        "describe_set": wording.describe_set,
    }
    environment.globals |= {"TABLES": TABLES, "FIGURES": FIGURES, "LISTED_ROWS": _LISTED_ROWS}
    return environment.get_template("report.html")
