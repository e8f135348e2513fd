from tests.support.sources import save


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
    assert "--layout: Input should be 'sentences'" in result.stderr
