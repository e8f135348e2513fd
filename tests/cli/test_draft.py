import shutil

import pytest
from typer.testing import CliRunner

from hexapla.cli.draft import app
from hexapla.errors import HexaplaError
from tests.support.drafts import MARKED_UP, bible_of

RUTH = "\\id RUT\n\\c 1\n\\p\n\\v 1 Moja tatu.\n"


@pytest.fixture
def draft(word_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bible_of(tmp_path / "bible", MARKED_UP, "JON.usfm")
    bible_of(tmp_path / "bible", RUTH, "RUT.usfm")

    def run(*arguments, bible="bible", output="out"):
        command = [str(word_model), bible, "--output", output, *arguments]
        result = CliRunner().invoke(app, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return sorted(path.name for path in (tmp_path / output).iterdir())

    return run


def test_an_exported_model_drafts_a_zip(hexapla, word_model, tmp_path):
    bible_of(tmp_path / "bible", "\ufeff" + RUTH.replace("\n", "\r\n"))
    archive = shutil.make_archive(tmp_path / "bible", "zip", tmp_path / "bible")
    hexapla("export", word_model, "-o", tmp_path / "m.hexapla", check=True)
    hexapla("draft", tmp_path / "m.hexapla", archive, "-o", tmp_path / "out", check=True)
    assert (tmp_path / "out/RUT.usfm").read_text().endswith("\\c 1\n\\p\n\\v 1 One three.\n")


@pytest.mark.parametrize("books", [[], ["--books", "RUT", "JON"], ["--books", "Ruth, jon"]])
def test_books_are_named_in_any_usual_way(draft, books):
    assert draft(*books) == ["JON.html", "JON.usfm", "RUT.html", "RUT.usfm"]


def test_nothing_is_overwritten_unasked(draft, tmp_path):
    draft("--books", "JON")
    (tmp_path / "out/JON.usfm").write_text("edited")
    with pytest.raises(HexaplaError, match=r"JON\.usfm: exists already"):
        draft()
    assert (tmp_path / "out/JON.usfm").read_text() == "edited"
    assert not (tmp_path / "out/RUT.usfm").exists()
    draft("--force")
    assert "Five six seven." in (tmp_path / "out/JON.usfm").read_text()


@pytest.mark.parametrize("bible", ["bible", "bible/RUT.usfm"])
def test_the_source_is_never_overwritten(draft, tmp_path, bible):
    with pytest.raises(HexaplaError, match="mixed with their source"):
        draft("--force", bible=bible, output="bible")
    assert (tmp_path / "bible/RUT.usfm").read_text() == RUTH


@pytest.mark.parametrize("versification", ["original", "target"])
def test_the_draft_takes_the_targets_numbers(draft, tmp_path, versification):
    bible_of(tmp_path / "target", "\\id MAT\n\\c 1\n\\p\n\\v 1 One.")
    settings = "<ScriptureText><Versification>1</Versification></ScriptureText>"
    (tmp_path / "target/Settings.xml").write_text(settings)
    draft("--books", "JON", "--versification", versification)
    expected = "\\c 2\n\\p\n\\v 1 Five six seven.\\x - \\xo 2:1 "
    assert expected in (tmp_path / "out/JON.usfm").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--books", "RUTX"], "Did you mean 'RUT'"),
        (["--books", "GEN"], "has no verses of GEN"),
        (["--versification", "orignal"], "Did you mean 'original'"),
        (["RUT"], "Name books with --books"),
    ],
)
def test_mistakes_are_named(draft, arguments, message):
    with pytest.raises(HexaplaError, match=message):
        draft(*arguments)
