import io
import shutil

import pytest
import yaml
from rich.console import Console

from hexapla.corpus.examples import read_set
from hexapla.corpus.summary import summarise_data
from hexapla.corpus.table_text import print_table, whole_tables
from hexapla.corpus.tables import DataTable
from hexapla.direction import Direction
from hexapla.text import tokens
from tests.support.projects_on_disk import bible, built, invented, table, verses

PAIR = Direction("eng", "swh")


def sources(folder):
    english = verses("web")
    english["RUT 1:1"] = f"(H2-1) {english['RUT 1:1']} (H14-23)"
    english["RUT 1:2"] += " Lоrd\u200b"  # With a Cyrillic о.
    (folder / "news.txt").write_text("The dog and the cat.\n" * 1500, encoding="utf-8")
    lines = [(invented("eng", n), invented("swh", n)) for n in range(20)]
    lines += [("The same.", "the same"), ("Short.", invented("long", words=40))]
    return (
        bible(folder, "web", "eng", english)
        | bible(folder, "okcv", "swh", verses("okcv", ["RUT", "JON"]))
        | table(folder, "mined", ["eng", "swh"], lines, train_only=True)
        | table(folder, "words", ["swh", "eng"], [("mbwa", "dog"), ("na", "and")], "dictionary")
        | {"news": {"kind": "text", "language": "eng", "path": folder / "news.txt"}}
    )


def rows_by_title(project, layout):
    return {table.title: table.rows for table in summarise_data(project, layout).tables}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("summary")
    return built(folder, sources(folder))


@pytest.fixture(scope="module")
def tables(results):
    return rows_by_title(*results)


def test_sizes_are_those_of_the_text(results, tables):
    assert ["news", "text", "eng", 1, 6, 6] in tables["Sources"]
    test, train = (read_set(results[1], PAIR, name) for name in ("test", "train"))
    found = [token for example in test for token in tokens(example.second)]
    known = {token for example in train for token in tokens(example.second)}
    new = round(100 * sum(token not in known for token in found) / len(found), 1)
    row = tables["Corpus eng-swh"][-1]
    assert row[:3] + row[6:] == ["test", "web+okcv", len(test), len(found), len(set(found)), new]


def test_coverage_by_book_and_by_dictionary(tables):
    assert tables["Coverage by book"] == [
        ["RUT", 85, 85, 85],
        ["JON", 48, 48, 48],
        ["TIT", 46, 0, 0],
    ]
    assert ["words", 2, 0, "news (eng)", 40.0, 40.0] in tables["Dictionary coverage"]


def test_dropped_lines_are_counted_and_listed(tables):
    counts = {row[0]: row[3] for row in tables["Dropped and changed text"] if row[2] == "dropped"}
    assert counts == {"news": 1499, "corpus eng-swh": 46}
    assert verses("web")["TIT 3:15"] in [row[3] for row in tables["Dropped lines"]]


def test_oddities_are_pointed_out(tables):
    assert [row[3:5] for row in tables["Suspicious pairs"]] == [
        ["lengths differ", "Short."],
        ["both sides are the same", "The same."],
    ]
    assert {row[2]: row[4] for row in tables["Odd characters"]} == {
        "U+043E": "from another script",
        "U+200B": "invisible",
    }


def test_the_suggested_setting_removes_the_editorial_marks(tmp_path, tables):
    ((source, _, example, count, setting),) = tables["Editorial marks"]
    assert (source, example, count) == ("web", "(H2-1)", 2)
    mended = sources(tmp_path)
    mended["web"] |= yaml.safe_load(setting)
    assert "Editorial marks" not in rows_by_title(*built(tmp_path, mended))


def test_what_is_not_on_disk_is_left_out(tmp_path):
    project, layout = built(tmp_path, sources(tmp_path))
    shutil.rmtree(layout.root / "corpus")
    assert {row[0] for row in rows_by_title(project, layout)["Sources"]} == {
        "mined",
        "words",
        "news",
    }
    shutil.rmtree(layout.root)
    assert rows_by_title(project, layout) == {}


def test_a_listing_is_abridged_on_screen_and_its_text_stays_text():
    rows = [[f"[red]line {n}[/] :smile: \x1b[2J", 1_234_567] for n in range(12)]
    listing = DataTable("Title", "Why.", ["Text", "Count"], rows, detail=True)
    screen = io.StringIO()
    print_table(listing, Console(file=screen, width=60))
    assert "[red]line 4[/] :smile: <U+001B>[2J  1,234,567" in screen.getvalue()
    assert "line 5" not in screen.getvalue() and "7 more" in screen.getvalue()
    assert "[red]line 11[/] :smile: <U+001B>[2J | 1,234,567" in whole_tables([listing])
