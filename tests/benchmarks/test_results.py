import pytest

from benchmarks.results import filled_page
from hexapla.errors import HexaplaError
from hexapla.evaluate.scores import read_scores
from hexapla.layout import grid
from tests.support.results import finish, make_project, write_corpora

PAGE = "Before.\n\n<!-- stand-in swh-eng tok/base tok/glossary -->\n| stale |\n\nAfter.\n"


def test_a_table_is_filled_from_the_runs_and_the_prose_is_kept(tmp_path):
    grid_entry = {"directions": ["swh-eng"], "segmentations": ["tok"], "data": ["base", "glossary"]}
    flores = {"kind": "testset", "languages": ["swh", "eng"], "path": "."}
    project, layout = make_project(
        tmp_path, [grid_entry], sources={"flores": flores}, split={"test": ["RUT"]}
    )
    write_corpora(project, layout)
    base, other = grid(project)
    finish(project, layout, base, 0.5)
    with pytest.raises(HexaplaError, match="no scores for swh-eng/tok/glossary"):
        filled_page(PAGE, layout.root.parent)
    finish(project, layout, other, 0.2)

    page = filled_page(PAGE, layout.root.parent)
    low, high = (read_scores(layout.scores(c))["sets"]["test"]["chrf"] for c in (base, other))
    assert f"| `tok/base` | {low:.1f} ± " in page
    assert f"| `tok/glossary` | **+{high - low:.1f} ± " in page
    assert page.startswith("Before.") and page.endswith("|\n\nAfter.\n") and "stale" not in page
    assert filled_page(page, layout.root.parent) == page
