from tests.support.scripture import written

PSALM = "\\id PSA\n\\c 3\n\\d Title\n\\q\n\\v 1-2 one two\n\\v 3 ...\n"


def test_verses_go_to_standard_output_and_notes_to_standard_error(hexapla, tmp_path):
    result = hexapla("extract", "bible", written(tmp_path, "a.usfm", PSALM))
    assert result.stdout == "PSA 3:1-2\tone two\n"
    assert "empty verse: 1 (PSA 3:3)" in result.stderr


def test_titles_and_a_versification_can_be_asked_for(hexapla, tmp_path):
    path = written(tmp_path, "a.usfm", r"\id PSA \c 3 \v 1 Title \v 2 one")
    result = hexapla("extract", "bible", path, "--titles", "--versification", "original")
    assert result.stdout == "PSA 3:0\tTitle\nPSA 3:1\tone\n"


def test_a_wrong_format_gets_a_suggestion(hexapla, tmp_path):
    result = hexapla("extract", "bible", tmp_path, "--format", "zefanja")
    assert result.returncode == 1
    assert "Did you mean 'zefania'?" in result.stderr
