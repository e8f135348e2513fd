import pytest

from hexapla.errors import HexaplaError
from tests.support.sources import extract, save

PAIRS = [("Habari, rafiki?", "How are you, friend?"), ("Nina swali.", "I have a question.")]
TMX = """<tmx version="1.4"><header/><body>
<tu><tuv xml:lang="EN-GB"><seg>A <bpt i="1">&lt;b></bpt>big<ept i="1">&lt;/b></ept> cow</seg></tuv>
    <tuv xml:lang="sw"><note>checked</note><seg>Ng'ombe <hi>mkubwa</hi></seg></tuv></tu>
<tu><tuv xml:lang="en-GB"><seg>Alone</seg></tuv><tuv xml:lang="fr"><seg>Seul</seg></tuv></tu>
</body></tmx>"""


def aligned(folder, swahili, english, kind="parallel"):
    save(folder / "a.swh", swahili), save(folder / "a.eng", english)
    return extract(kind, folder)


@pytest.mark.parametrize(
    "names",
    [
        ("swh_Latn.devtest", "eng_Latn.devtest", "ita_Latn.devtest", "metadata_devtest.tsv"),
        ("news-ref.swa.txt", "news-src.eng.txt", "news-ref.eng-GB.txt", "DOCUMENT_IDS.tsv"),
        ("Matrix.en-sw.txt.sw", "Matrix.en-sw.txt.en", "Matrix.en-sw.txt.scores", "README"),
        ("sw/train.txt", "en/train.txt"),
        ("Swahili stories.txt", "English stories.txt"),
        ("train_sw.csv", "train_en.csv"),
    ],
)
def test_files_are_told_apart_by_name(tmp_path, names):
    for index, name in enumerate(names):
        save(tmp_path / name, "\n".join(pair[index] for pair in PAIRS) if index < 2 else "other")
    assert extract("parallel", tmp_path).rows == [("1", *PAIRS[0]), ("2", *PAIRS[1])]


def test_unclear_names_need_files(tmp_path):
    for name in ("dev.sw", "train.sw", "train.en", "x.txt"):
        save(tmp_path / name, name)
    with pytest.raises(HexaplaError, match=r"several files could hold swh: dev\.sw, train\.sw"):
        extract("parallel", tmp_path)
    with pytest.raises(HexaplaError, match="no file of its own is named for ita"):
        extract("parallel", tmp_path, languages=["ita", "eng"])
    assert extract("parallel", tmp_path, files={"swh": "x.txt"}).texts == [("x.txt", "train.en")]


def test_files_of_unequal_length_give_both_counts(tmp_path):
    with pytest.raises(HexaplaError, match=r"a\.swh has 3 and .*a\.eng has 2"):
        aligned(tmp_path, "a\nb\nc\n", "a\nb\n")


def test_blank_lines_shift_nothing(tmp_path):
    found = aligned(
        tmp_path, "moja\n\ntatu\u2028tena\nnne\n\n\n", "\ufeffone\r\ntwo\r\nthree\r\nfour"
    )
    assert found.rows == [("1", "moja", "one"), ("3", "tatu tena", "three"), ("4", "nne", "four")]
    assert [note[:3] for note in found.notes] == [("no translation", "line 2", "two")]


def test_both_sides_are_composed(tmp_path):
    assert aligned(tmp_path, "cafe\u0301 ﬁ", "café ﬁ").texts == [("café ﬁ", "café ﬁ")]


def test_csv_quoting_is_removed_except_from_a_test_set(tmp_path):
    lines = ['"Alisema ""ndiyo""."', '"""Njoo!"""', '"""La"", alisema."', 'Ni ""hivi"""', '"Haya."']
    plain = ['Alisema "ndiyo".', '"Njoo!"', '"La", alisema.', 'Ni "hivi"', '"Haya."']
    for kind, expected in (("parallel", plain), ("testset", lines)):
        found = aligned(tmp_path, "\n".join(lines), "x\n" * 5, kind)
        assert [swahili for swahili, _ in found.texts] == expected
        assert [note.dropped for note in found.notes] == [False] * 4


@pytest.mark.parametrize(
    ("name", "row", "top"),
    [
        ("a.tsv", "{0}\t{1}", ""),
        ("a.txt", "{0} ||| {1}", ""),
        ("a.tsv", "1.07\t{0}\t{1}", ""),
        ("a.tsv", "7\t{0}\t{1}", "id\tours\ttheirs\n"),
        ("a.tsv", "{0}\t{1}", "source\ttarget\n"),
        ("a.csv", "{1};note;{0}", "Our sentences\n\nEnglish;Notes;Kiswahili text\n"),
        ("a.csv", '"{1}","{0}",', "Exported by:,me\nEN,SW,\n"),
    ],
)
def test_tables_are_read_with_or_without_headings(tmp_path, name, row, top):
    text = top + "\n".join(row.format(*pair) for pair in PAIRS)
    assert extract("parallel", save(tmp_path / name, text)).texts == PAIRS


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.tsv", "a\tb\tc\nd\te\tf", "cannot tell which column holds swh and which eng"),
        ("en-sw.tsv", "one\tmoja\ntwo\tmbili", "in other orders"),
        ("a.csv", "sw,en\nla,no\nndiyo,yes, sir\n", "line 3: this row has 3 cells"),
        ("a.txt", "One line.\nAnother.", "cannot tell which column"),
    ],
)
def test_an_ambiguous_table_is_refused(tmp_path, name, text, cause):
    with pytest.raises(HexaplaError, match=cause):
        extract("parallel", save(tmp_path / name, text))


def test_columns_can_be_given(tmp_path):
    path = save(tmp_path / "a.tsv", "first\tsecond\tthird\none\tun\tmoja\n")
    assert extract("parallel", path, columns={"swh": 3, "eng": "First"}).texts == [("moja", "one")]


def test_tmx_gives_text_without_formatting_codes(tmp_path):
    found = extract("parallel", save(tmp_path / "memory.xml", TMX))
    assert found.texts == [("Ng'ombe mkubwa", "A big cow")]
    assert found.reasons == {"no translation": 1}


def test_two_tmx_tags_for_a_language_need_a_choice(tmp_path):
    path = save(tmp_path / "a.tmx", TMX.replace('"en-GB"', '"en-US"'))
    with pytest.raises(HexaplaError, match=r"\(en-gb, en-us, fr, sw\) is eng"):
        extract("parallel", path)
    assert len(extract("parallel", path, tags={"eng": "en-GB"}).rows) == 1


def test_the_udhr_is_aligned_by_article(tmp_path):
    def edition(articles):
        return f'<udhr xmlns="http://efele.net/udhr"><title>T</title>{articles}</udhr>'

    item = "<listitem><para>{}</para></listitem>".format
    swahili = f'<article number="2"><orderedlist>{item("A.")}{item("B.")}</orderedlist></article>'
    english = '<article number="{}"><title>Article</title><para>{}</para></article>'.format
    save(tmp_path / "udhr_swh.xml", edition(swahili))
    save(tmp_path / "udhr_eng.xml", edition(english(1, "One.") + english(2, "Two.")))
    found = extract("testset", tmp_path)
    assert found.rows == [("article 2", "A. B.", "Two.")]
    assert found.reasons == {"no translation": 1}
