"""Writes the table of scores and the report from the conditions that have finished."""

from collections.abc import Mapping
from pathlib import Path

import jinja2

from hexapla.config.project import Project
from hexapla.evaluate.scores import choose, current_scores
from hexapla.files import read_rows, write_rows, write_text
from hexapla.layout import Condition, Layout, grid
from hexapla.report.score_table import write_score_table

_PAGE = """<!doctype html><meta charset="utf-8"><title>{{ name }}</title><table>
{% for row in rows %}<tr>{% for cell in row %}<td>{{ cell }}{% endfor %}{% endfor %}</table>
{% for condition, log in failures.items() %}<p>{{ condition }} failed: see {{ log }}{% endfor %}"""


def write_report(project: Project, layout: Layout, failures: Mapping[Condition, Path] = {}) -> None:
    finished = {c: scores for c in grid(project) if (scores := current_scores(project, layout, c))}
    chosen = (
        choose(project, {c: s for c, s in finished.items() if c.direction == direction})
        for direction in {condition.direction for condition in finished}
    )
    write_score_table(layout.score_table, finished, {best for best in chosen if best})
    rows = list(read_rows(layout.score_table))
    write_rows(layout.exports / "scores.tsv", rows)
    page = jinja2.Environment(autoescape=True).from_string(_PAGE)
    write_text(layout.report, page.render(name=project.name, rows=rows, failures=failures))
