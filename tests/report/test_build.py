import csv
import json

import lxml.etree
import pytest
from sacrebleu import CHRF

from hexapla.evaluate.results import gather_results
from hexapla.evaluate.scores import read_scores, score_condition
from hexapla.files import read_lines, write_lines
from hexapla.layout import grid
from hexapla.report.build import write_report
from hexapla.report.examples import examples
from hexapla.report.progress import progress
from hexapla.report.terminal import print_scores
from tests.support.reported import FORMULA, MARKUP, Reported
from tests.support.results import finish, make_project, write_corpora

BEST = "swh-eng/bpe-8k/bt-1x/quick/seed1"


def text_of(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def small_project(folder, experiments, **settings):
    project, layout = make_project(folder, experiments, **settings)
    write_corpora(project, layout, train=100, dev=10, test=20)
    return Reported(project, layout)


def test_the_answer_names_the_best_with_its_test_score_and_its_command(reported):
    answer = text_of(reported.page(), "//article")[0]
    chrf = read_scores(reported.layout.scores(BEST))["sets"]["test"]["chrf"]
    assert answer.startswith("Swahili → English The best of 5 conditions, chosen on the set dev")
    assert f"{chrf:.1f} ±" in answer
    assert f"hexapla translate {reported.layout.model(BEST)}" in answer


def test_the_answer_says_what_helped_and_what_hurt(reported):
    def names(heading):
        found = text_of(reported.page(), f"//div[h3='{heading}']//span/small")
        return [line.split()[0] for line in found]

    assert names("Helped") == ["bt-1x"]
    assert names("Hurt") == ["w2w", "half"]
    assert names("No measurable difference") == ["same"]


def test_a_system_against_itself_is_never_different_and_a_worse_one_is(reported):
    rows = reported.table("swh-eng-comparisons")
    same, worse = ([row for row in rows if row["Setting"] == name] for name in ("same", "w2w"))
    assert [(row["chrF change"], row["chrF p"], row["BLEU p"]) for row in same] == [(0, 1, 1)] * 3
    assert {row["Verdict"] for row in same} == {"no measurable difference"}
    assert [row["Verdict"] for row in worse] == ["worse"] * 3


def test_seeds_have_a_mean_and_a_spread(reported):
    first, second = (r["chrF"] for r in reported.table("eng-heb-scores") if r["Set"] == "test")
    seeds = reported.table("eng-heb-seeds")[0]
    assert seeds["chrF"] == pytest.approx((first + second) / 2)
    assert seeds["chrF spread"] == pytest.approx(abs(first - second) / 2**0.5)


def test_floors(reported):
    floors = {
        r["Method"]: r["chrF"] for r in reported.table("swh-eng-floors") if r["Set"] == "test"
    }
    direction = grid(reported.project)[0].direction
    sources, references = (
        list(read_lines(reported.layout.sentences(direction, "test", code))) for code in direction
    )
    copying = CHRF().corpus_score(sources, [references]).score
    assert floors["Copying the source"] == pytest.approx(copying)
    assert floors["Word-by-word lookup"] > floors["Nearest training sentence"] > copying
    assert "Word-by-word lookup" not in [row["Method"] for row in reported.table("eng-heb-floors")]


def test_breakdowns_cover_every_sentence(reported):
    assert sum(row["Verses"] for row in reported.table("swh-eng-by-book-test")) == 120
    assert sum(row["Sentences"] for row in reported.table("swh-eng-by-likeness")) == 120
    curve = reported.table("swh-eng-learning-curve")
    assert [(row["Setting"], row["Share"]) for row in curve] == [("half", 50), ("base", 100)]


def test_segmentations_are_measured_and_shown(reported):
    assert all(1 < row["Pieces per word"] < 4 for row in reported.table("swh-eng-pieces"))
    splits = reported.table("swh-eng-splits")
    assert [row["bpe-8k"].replace("@@ ", "") for row in splits] == [row["Word"] for row in splits]


def test_the_score_table_has_a_row_for_each_condition_and_set(reported):
    with reported.layout.score_table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, dialect="excel-tab"))
    assert len(rows) == 7 * 3
    (row,) = (row for row in rows if (row["condition"], row["testset"]) == (BEST, "test-books"))
    scores = read_scores(reported.layout.scores(BEST))["sets"]["test-books"]
    assert (row["role"], row["best"], float(row["train_seconds"])) == ("test", "yes", 400)
    for metric in ("bleu", "chrf", "word_bleu", "lowercase_bleu"):
        assert float(row[metric]) == pytest.approx(scores[metric], abs=1e-4)


def test_every_link_leads_to_an_export(reported):
    links = [link for link in reported.page().xpath("//a/@href") if not link.startswith("#")]
    files = {reported.layout.root / link for link in links}
    assert len(files) == len(links)
    assert files == {path for path in reported.layout.exports.rglob("*") if path.is_file()}
    assert {file.suffix for file in files} == {".tsv", ".md", ".tex", ".json", ".svg", ".pdf"}
    figure = reported.layout.exports / "figures" / "swh-eng-back-translated-word_bleu.svg"
    assert "Amount of back-translated text" in lxml.etree.parse(figure).getroot().itertext()
    assert figure.with_suffix(".pdf").read_bytes().startswith(b"%PDF")


def test_failed_and_missing_conditions_are_shown_with_the_end_of_the_log(reported):
    (log,) = text_of(reported.page(), "//details[contains(summary, 'dict/quick/seed1')]/pre")
    assert log.endswith(f"step Out of memory {MARKUP}") and "early" not in log
    missing = text_of(reported.page(), "//section[@id='unfinished']//li")
    assert missing == ["eng-heb/bpe-8k/w2w/quick/seed1: not finished"]


def test_markup_in_text_stays_text(reported):
    page = reported.page()
    assert not page.xpath("//img[@src='x']")
    assert FORMULA in text_of(page, "//div[@id='sources']//td")
    assert json.loads(page.get_element_by_id("example-data").text)[0]["sources"][0] == MARKUP
    assert f"\t'{FORMULA}\t" in (reported.layout.exports / "tables" / "sources.tsv").read_text()


def test_provenance_has_signatures_and_no_password(reported):
    software = {row["What"]: row["Value"] for row in reported.table("software")}
    assert "tok:13a" in software["BLEU"] and software["Hardware"] == "no hardware"
    assert "example.invalid/words.git" in text_of(reported.page(), "//*[@id='config']")[0]
    for path in (reported.layout.report, *reported.layout.exports.rglob("*.*")):
        assert b"hunter2" not in path.read_bytes()


def test_examples_are_sampled_evenly_to_fit(reported):
    results = gather_results(*reported, progress(*reported, {}).finished)
    whole, sampled = examples(reported.layout, results), examples(reported.layout, results, 100_000)
    assert [len(found["places"]) for found in whole] == [120] * 4
    assert 70_000 < len(json.dumps(sampled, ensure_ascii=False).encode()) < 130_000
    assert sampled[0]["places"][-1] == whole[0]["places"][-1]
    assert sampled[0]["systems"][0]["lines"][-1] == whole[0]["systems"][0]["lines"][-1]


def test_the_terminal_shows_test_scores_the_best_and_the_report(reported, capsys):
    print_scores(reported.layout)
    printed = capsys.readouterr().out
    assert f"Best for swh-eng, chosen on dev: {BEST}" in printed
    assert printed.count(" test-books ") == 7 and " dev " not in printed
    assert printed.endswith(f"Report: {reported.layout.report}\n")


def test_a_report_can_be_made_before_anything_has_run(tmp_path, capsys):
    small = Reported(*make_project(tmp_path / "[red]", [{"directions": ["swh-eng", "eng-swh"]}]))
    write_report(*small, {grid(small.project)[0]: tmp_path / "absent.log"})
    text = text_of(small.page(), "//body")[0]
    assert "0 of 2 conditions finished. 1 failed, 1 missing" in text
    assert "The log cannot be read" in text
    print_scores(small.layout)
    assert str(small.layout.report) in capsys.readouterr().out


def test_damaged_and_outdated_scores_spoil_nothing_else(tmp_path):
    small = small_project(tmp_path, [{"directions": ["swh-eng"], "seeds": [1, 2, 3]}])
    _, damaged, outdated = conditions = grid(small.project)
    for condition in conditions:
        finish(*small, condition, 0.5)
    small.layout.scores(damaged).write_text("{")
    write_lines(small.layout.translation(outdated, "test"), ["other"] * 20)
    write_report(*small)
    (unfinished,) = text_of(small.page(), "//section[@id='unfinished']")
    assert "is damaged" in unfinished and f"{outdated}: out of date" in unfinished
    assert len(small.table("swh-eng-scores")) == 2


def test_a_zero_shot_direction_with_only_a_test_set(tmp_path):
    sources = {
        "ita": {"kind": "parallel", "languages": ["ita", "eng"], "path": "."},
        "flores": {"kind": "testset", "languages": ["ita", "swh"], "path": "."},
    }
    small = small_project(
        tmp_path,
        [
            {"directions": ["ita-swh"], "data": ["all"], "seeds": [1, 2]},
            {"directions": ["ita-eng", "eng-swh"]},
        ],
        data={"all": {"directions": ["ita-eng", "eng-swh"]}},
        sources=sources,
    )
    layout, conditions = small.layout, grid(small.project)[:2]
    direction = conditions[0].direction
    source, target = (list(read_lines(layout.sentences(direction, "flores", c))) for c in direction)
    for language in direction:
        write_lines(layout.sentences(direction, "train", language), [])
    write_lines(layout.references(direction, "train"), [])
    for condition in conditions:
        finish(*small, condition, 0, translate=lambda name: source)
    write_lines(layout.translation(conditions[0], "flores", pivoted=True), target)
    score_condition(*small, conditions[0])
    write_report(*small)

    rows = [(row["Route"], row["Wrong language"]) for row in small.table("ita-swh-multilingual")]
    assert rows == [("direct, zero-shot", 100), ("through a pivot", 0), ("direct, zero-shot", 100)]
    (answer,) = text_of(small.page(), "//article")
    assert "no condition is chosen" in answer
    assert "that needs no training: copying the source" in answer
    assert "100% of its lines seem to be in the wrong language" in answer
