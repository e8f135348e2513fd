from tests.support.sources import save

PSALM = "\\id PSA\n\\c 3\n\\d Title\n\\q\n\\v 1-2 one two\n\\v 3 ...\n"


def test_verses_go_to_standard_output_and_notes_to_standard_error(hexapla, tmp_path):
    result = hexapla("extract", "bible", save(tmp_path / "a.usfm", PSALM))
    assert result.stdout == "PSA 3:1-2\tone two\n"
    assert "empty verse: 1 (PSA 3:3)" in result.stderr


def test_titles_and_a_versification_can_be_asked_for(hexapla, tmp_path):
    path = save(tmp_path / "a.usfm", r"\id PSA \c 3 \v 1 Title \v 2 one")
    result = hexapla("extract", "bible", path, "--titles", "--versification", "original")
    assert result.stdout == "PSA 3:0\tTitle\nPSA 3:1\tone\n"


def test_a_wrong_format_gets_a_suggestion(hexapla, tmp_path):
    result = hexapla("extract", "bible", tmp_path, "--format", "zefanja")
    assert result.returncode == 1
    assert "Did you mean 'zefania'?" in result.stderr


def test_a_dictionary_needs_only_its_path(hexapla, tmp_path):
    entry = "\\lx to moro\n\\ge to rest, nap (at noon)\n\\xv A to moro!\n\\xe Rest!\n"
    entry += "\\lx -ni\n\\ge in\n"
    result = hexapla("extract", "dictionary", save(tmp_path / "words.txt", entry))
    assert result.stdout == "word\tto moro\trest\nword\tto moro\tnap\nexample\tA to moro!\tRest!\n"
    assert result.stderr == "Dropped: affix (1).\n"


def test_a_table_without_headings_is_read_in_order(hexapla, tmp_path):
    path = save(tmp_path / "a.tsv", "mti\ttree\t\nmaji\twater\t\n")
    assert hexapla("extract", "dictionary", path).stdout == "word\tmti\ttree\nword\tmaji\twater\n"


def test_a_table_of_three_languages_needs_two_named(hexapla, tmp_path):
    path = save(tmp_path / "a.csv", "English,Italian,Swahili\ntree,albero,mti\n")
    assert "Give `columns`" in hexapla("extract", "dictionary", path).stderr
    for option in ("--languages=swh,ita", "--columns=3,Italian"):
        assert hexapla("extract", "dictionary", path, option).stdout == "word\tmti\talbero\n"


def test_text_is_printed_a_sentence_a_line(hexapla, tmp_path):
    path = save(tmp_path / "a.txt", "One [b]two[/b]. Three is\nthe next. Three is the next.\n")
    assert hexapla("extract", "text", path).stdout == "One [b]two[/b].\nThree is the next.\n"
    result = hexapla("extract", "text", path, "--layout", "verse")
    assert result.returncode == 1
    assert "--layout: 'verse' is not a choice here. Choose from: paragraphs" in result.stderr
