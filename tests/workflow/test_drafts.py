import pytest

from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.evaluate.scores import best_condition
from hexapla.files import read_rows
from hexapla.glossary.placeholders import PLACEHOLDERS
from hexapla.layout import RESULTS, Layout
from hexapla.model.manifest import GLOSSARY, read_manifest
from hexapla.plan.checks import checked_project
from hexapla.sources.bible.extract import read_verses
from tests.support.drafts import outline
from tests.support.projects import snakemake, toy_project, write_config

REQUEST = {"source": "biblia", "target": "bible"}


@pytest.mark.parametrize("mix", ["base", "auto"])
def test_missing_books_are_drafted_by_a_final_model_and_edits_survive(
    tmp_path, environments, hexapla, mix
):
    config = toy_project(
        tmp_path,
        environments,
        {"recipes": ["poor", "tiny"], "data": [mix]},
        drafts={"rest": REQUEST},
    )
    config["recipes"]["poor"] = {"base": "tiny", "updates": 5}
    config["recipes"]["tiny"] |= {"patience": 9, "updates": 150}
    del config["sources"]["words"], config["sources"]["news"]
    write_config(tmp_path, config)
    jonah = tmp_path / "bibles/eng/JON.usfm"
    reference = jonah.read_text().splitlines()
    jonah.write_text("\\id JON\n\\c 1\n\\p\n\\v 1\n")
    layout, direction = Layout(tmp_path / RESULTS / "toy"), Direction("swh", "eng")
    folder, target = layout.drafts("rest"), layout.drafted("rest").relative_to(tmp_path)

    snakemake(tmp_path, target)

    assert sorted(path.name for path in folder.glob("[!.]*")) == ["JON.html", "JON.usfm"]
    draft = (folder / "JON.usfm").read_text()
    assert outline(draft) == outline("\n".join(reference))
    assert len(set(draft.splitlines()) & set(reference)) > 40
    best, final = best_condition(layout), read_manifest(layout.final_model(direction))
    assert best.recipe == "tiny" and final.training["final_model_of"] == str(best)
    assert final.training["updates"] > 150 and final.recipe["patience"] is None
    learnt = [row[2] for row in read_rows(layout.final_text(direction))]
    verses = [text for text in read_verses(layout.extracted("bible")).values() if text]
    assert len(set(verses)) <= len(learnt) <= len(verses)
    assert set(filter(PLACEHOLDERS.isdisjoint, learnt)) <= set(verses)
    assert (layout.final_model(direction) / GLOSSARY).exists() == (mix == "auto")
    if mix == "base":
        assert set(learnt) == set(verses)
    assert not list(layout.final_model(direction).parent.rglob("scores*"))
    assert "done     draft rest" in hexapla("status", cwd=tmp_path).stdout

    (folder / "JON.usfm").write_text(draft + "\\rem Checked.\n")
    config["drafts"]["rest"] = REQUEST | {"books": ["JON"], "versification": "original"}
    write_config(tmp_path, config)
    assert "waiting  draft rest" in hexapla("status", cwd=tmp_path).stdout
    printed = snakemake(tmp_path, target)
    assert "JON.usfm has been edited" in printed and "rule final_model" not in printed
    assert (folder / "JON.usfm").read_text() == draft + "\\rem Checked.\n"
    assert "\\v 17" not in (folder / "JON.2.usfm").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"source": "words"}, "'words' is not a source that fits here"),
        ({"target": "biblia"}, "both in swh"),
        ({"source": "bible", "target": "biblia"}, "no experiment translates eng-swh"),
        ({"books": ["Jonah"]}, "Did you mean 'JON'"),
    ],
)
def test_a_draft_that_cannot_be_made_is_refused_at_once(tmp_path, monkeypatch, change, message):
    toy_project(tmp_path, drafts={"rest": REQUEST | change})
    monkeypatch.chdir(tmp_path)
    with pytest.raises(HexaplaError, match=message):
        checked_project([tmp_path / "config.yaml"])
