import csv
import re
import shutil
import subprocess

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hexapla.report.blocks import Table, marked
from hexapla.report.exports import export_table, markdown_table
from hexapla.text import normalise

AWKWARD = [
    "[1] <b>a</b> | **b** `c` &amp; ![x](y)",
    r"* \input{secret} $x^2$ 50% #1 a_b ~ ^^5c & }",
    "bell\x07 delete\x7f",
    '=HYPERLINK("x")',
    '"=1+1',
    "a\t=1+1\n@SUM(1)",
    *("+1", "-1+1", "@x", "\u00a0=1"),
]


def table_of(texts):
    return Table("bpe-0.5k", texts[0], "", (texts[1], "Score"), [[text, -1.25] for text in texts])


def test_no_cell_of_a_tsv_is_a_formula_and_numbers_stay_numbers(tmp_path):
    export_table(table_of(AWKWARD), tmp_path)
    with (tmp_path / "bpe-0.5k.tsv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, "excel-tab")
    assert [text.removeprefix("'") for text, _ in rows] == list(map(normalise, AWKWARD))
    assert not any(text.lstrip()[0] in "=+-@" for text, _ in rows)
    assert {number for _, number in rows} == {"-1.25"}


@given(st.lists(st.sampled_from([*"\\`*_[]()<>|#~$&!;: ab\n", "&lt;", "<i>"])).map("".join))
def test_markdown_shows_any_text_as_it_is(text):
    source = "\n".join(markdown_table(table_of(["title", *AWKWARD[:2], text])))
    page = lxml.html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(source))
    cells = page.xpath("//tbody/tr/td[1]")
    assert [cell.text or "" for cell in cells[1:]] == [*AWKWARD[:2], normalise(text)]
    assert not any(len(cell) for cell in cells)


def test_latex_has_no_command_or_column_from_the_text(tmp_path):
    export_table(table_of(AWKWARD), tmp_path)
    comment, *lines = (tmp_path / "bpe-0.5k.tex").read_text(encoding="utf-8").splitlines()
    rows = [line.removesuffix(r" \\") for line in lines if line.endswith(r" \\")]
    assert comment.startswith("%") and len(rows) == len(AWKWARD) + 1
    for row in rows:
        bare = re.sub(r"\\[#$%&_{}]|\\text[a-z]+\{\}|\{[\[*]\}", "", row)
        assert re.findall(r"[\\#$%&_{}~^\[*]", bare) == ["&"]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(tmp_path):
    export_table(table_of([*AWKWARD, "±0.4 1× é"]), tmp_path)
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}"
        r"\begin{document}\input{bpe-0.5k.tex}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert result.returncode == 0, result.stdout


def test_the_best_cell_is_bold(tmp_path):
    export_table(Table("t", "T", "", ("A", "B"), [[marked(1.26, "best"), None]]), tmp_path)
    assert "| **1.3** |  |" in (tmp_path / "t.md").read_text()
    assert r"\textbf{1.3} &  \\" in (tmp_path / "t.tex").read_text()
