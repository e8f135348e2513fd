import json
import shutil

import openpyxl
import pytest

from hexapla.errors import HexaplaError
from tests.support.scripture import read, reasons, written

EXPECTED = {"PSA 3:1": "one more", "PSA 3:2-3": "two, three"}
TITLED = {"PSA 3:0": "Title"} | EXPECTED
USX = """<usx version="3.0"><book code="PSA" style="id">x</book><para style="h">Psalms</para>
<chapter number="3" style="c"/><para style="d">Title</para><para style="q1"><verse number="1"/>
<char style="nd">one</char><note style="f">note</note></para><para style="s">Heading</para><para
style="q2">more<verse eid="PSA 3:1"/><verse number="2-3"/>two, three</para></usx>"""
USFX = """<usfx><languageCode>en</languageCode><book id="PSA"><id id="PSA">x</id><h>Psalms</h>
<c id="3"/><d>Title</d><q><v id="1"/><w s="H1">one</w><f caller="+">note</f></q><s>Heading</s><p
sfm="sp">Speaker</p><q level="2">more<ve/></q><p><v id="2-3"/>two, three<ve/></p></book></usfx>"""
OSIS = """<osis xmlns="http://www.bibletechnologies.net/2003/OSIS/namespace"><osisText><header>x
</header><div type="book" osisID="Ps"><title>Psalms</title>{}</div></osisText></osis>"""
CONTAINERS = """<chapter osisID="Ps.3"><title type="psalm">Title</title>
<verse osisID="Ps.3.1">one<note>note</note><lb/><seg>more</seg></verse>
<verse osisID="Ps.3.2 Ps.3.3">two, three</verse></chapter>"""
MILESTONES = """<chapter sID="c" osisID="Ps.3"/><title type="psalm">Title</title>
<lg><l><verse sID="a" osisID="Ps.3.1"/>one</l><title>Heading</title><l>more<verse eID="a"/></l></lg>
<verse sID="b" osisID="Ps.3.2 Ps.3.3"/>two, three<verse eID="b"/><chapter eID="c"/>"""
ZEFANIA = """<XMLBIBLE><INFORMATION>x</INFORMATION><BIBLEBOOK bnumber="19"><CHAPTER cnumber="3">
<CAPTION>Heading</CAPTION><VERS vnumber="1"><gr>one</gr><NOTE>note</NOTE><BR/>more</VERS>
<VERS vnumber="2-3">two, three</VERS></CHAPTER></BIBLEBOOK></XMLBIBLE>"""
CES = """<cesDoc><cesHeader>x</cesHeader><text><div id="b.PSA"><seg id="b.PSA.3.1">one
more</seg><seg id="b.PSA.3.2 b.PSA.3.3">two, three</seg></div></text></cesDoc>"""
VERSES = [{"number": 1, "text": "one more"}, {"number": "2-3", "text": "two, three"}]
BOOK = {"book": "Ps", "chapters": [{"chapter": 3, "verses": VERSES}]}
FILES = [
    ("a.usx", USX, TITLED),
    ("a.xml", USFX, TITLED),
    ("a.xml", OSIS.format(CONTAINERS), TITLED),
    ("a.xml", OSIS.format(MILESTONES), TITLED),
    ("a.xml", ZEFANIA, EXPECTED),
    ("a.xml", CES, EXPECTED),
    ("a.json", json.dumps(BOOK), EXPECTED),
    ("a.json", json.dumps({"books": [BOOK]}), EXPECTED),
    ("a.txt", "PSA 3:1\tone more\nPSA 3:2-3\ttwo, three\n", EXPECTED),
    ("a.csv", 'ref,text\nPsalm 3:1,one more\nPs.3.2-3,"two, three"\n', EXPECTED),
    ("a.csv", "Ours\n\nRef;Words\r\nPsalms 3:1;one more\r\nPsalms 3:2–3;two, three\r\n", EXPECTED),
    ("a.tsv", "PSA\t3\t1\tone more\nPSA\t3\t2-3\ttwo, three\n", EXPECTED),
    ("a.csv", 'id,Text,Verse,Chapter,Book\n7,one more,1,3,19\n8,"two, three",2-3,3,19\n', EXPECTED),
]


@pytest.mark.parametrize(("name", "text", "expected"), FILES)
def test_each_format_as_a_file_a_folder_and_a_zip(tmp_path, name, text, expected):
    path = written(tmp_path / "bible", name, text)
    written(path.parent, "README.txt", "Not a Bible.")
    archive = shutil.make_archive(tmp_path / "bible", "zip", path.parent)
    assert read(path)[0] == read(path.parent)[0] == read(archive)[0] == expected


def test_two_ids_in_one_element_are_counted(tmp_path):
    assert reasons(read(written(tmp_path, "a.xml", CES))[1]) == ["several verse ids in one element"]


def test_format_overrules_the_suffix_and_chooses_among_copies(tmp_path):
    assert read(written(tmp_path, "a/b.usfm", json.dumps(BOOK)), format="json")[0] == EXPECTED
    written(tmp_path, "b/a.usx", USX)
    written(tmp_path, "b/a.usfm", r"\id PSA \c 3 \v 1 other")
    with pytest.raises(HexaplaError, match=r"PSA 3 is in .*a.usfm too"):
        read(tmp_path / "b")
    assert read(tmp_path / "b", format="usx")[0] == TITLED


def test_a_workbook_with_several_languages_needs_a_column(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Book", "Chapter", "Verse", "English", "Swahili"])
    book.active.append(["I Samuel", 1, 2, "two", "mbili"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(HexaplaError, match="2 columns could hold the verses"):
        read(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx", column="swahili")[0] == {"1SA 1:2": "mbili"}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "ref,text\nGEN 1:1,a\nMwanzo 1:2,b\n", "line 3: 'Mwanzo' is not a book"),
        ("a.csv", "Mwanzo 1:1,a\nGEN 1:2,b\n", "line 1: 'Mwanzo 1:1' is not a reference"),
        ("a.csv", "ref,text\nJude 3,a\nGEN 1:2,b\n", "line 2: 'Jude 3' is not a reference"),
        ("a.csv", "Mwanzo,1,1,a\nRuth,1,1,b\n", "line 1: 'Mwanzo 1 1' is not a reference"),
        ("a.csv", "Genesis one,In the beginning God made\nGEN 1:2,b\n", "line 1: 'Genesis one' is"),
        ("a.csv", "ref,text\nfirst,起初神创造天地。\nGEN 1:2,b\n", "line 2: 'first' is not a ref"),
        ("a.csv", "Ruth,one,one,He wept.\nRuth,1,2,b\n", "line 1: 'Ruth one one' is not a"),
        ("a.json", r'{"book": "Gen", "chapters": [["\ud800"]]}', "half a character"),
        ("a.csv", "ref,text\nGEN 1:1,a\nGEN 1:2,b\nGEN 1:3,c, d\n", "line 4: this row has more"),
        ("a.tsv", "ref\ttext\nGEN 1:1\ta\tb\n", "line 2: this row has more"),
        ("a.json", '{"book": "Gen", "chapters": [', "line 1: this is not well-formed JSON"),
        ("a.json", '{"book": "Gen", "chapters": [[7]]}', "GEN 1:1 has no 'text'"),
        ("a.xml", USX[:-3], "not well-formed XML"),
        ("a.txt", "one\ntwo\n", "it has 2 lines, but the eBible corpus has 41,899"),
        ("a.doc", "words", "no Bible in a known format"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, name, text, message):
    with pytest.raises(HexaplaError, match=message):
        read(written(tmp_path, name, text))


@pytest.mark.parametrize("value", ['"expanded"', 'SYSTEM "other.txt"'])
def test_entities_are_not_expanded(tmp_path, value):
    written(tmp_path, "other.txt", "expanded")
    text = f"<!DOCTYPE usx [<!ENTITY e {value}>]>" + USX.replace("more", "&e;")
    with pytest.raises(HexaplaError, match="entity &e; is not expanded"):
        read(written(tmp_path, "a.usx", text))


def test_an_ebible_range_joins_the_verse_above(tmp_path):
    written(tmp_path, "vref.txt", "GEN 1:1\nGEN 1:2\nGEN 1:3\nGEN 1:4\nEXO 1:1\n")
    path = written(tmp_path, "abc.txt", "one two\n<range>\n\nfour\n\n")
    verses, notes = read(tmp_path)
    assert verses == read(path)[0] == {"GEN 1:1-2": "one two", "GEN 1:4": "four"}
    assert reasons(notes) == ["empty verse"]


def test_an_ebible_text_alone_has_the_standard_references(tmp_path, corpora):
    references = (corpora("formats") / "vref" / "vref.txt").read_text().splitlines()
    lines = [line if line[:3] in ("MAL", "ENO") else "" for line in references]
    verses, _ = read(written(tmp_path, "abc.txt", "\n".join(lines) + "\n"))
    assert (verses["MAL 4:1"], verses["ENO 2:1"]) == ("MAL 3:19", "ENO 2:1")


def test_chapter_files_get_back_the_spaces_between_lines(tmp_path):
    written(tmp_path, "content/books.json", '[{"name": "Masalimo", "chapters": 150}]')
    written(
        tmp_path, "resources/19/3.json", json.dumps(["Ha ine!Akuti,m'mawa;(inde) 1,000 kwaYesu"])
    )
    assert read(tmp_path) == ({"PSA 3:1": "Ha ine! Akuti, m'mawa; (inde) 1,000 kwaYesu"}, [])


def test_a_pythonbible_package_is_read_without_being_run(tmp_path):
    module = 'from pythonbible.bible.bible import Bible\nraise SystemExit\nBible("""{}""", {}, {})'
    text = "God`s word.  BEIT dummy verses inserted by amos"
    offsets = {19119008: 0, 42017036: 17}, {19119008: 17, 42017036: 47}
    written(tmp_path, "plain_text_readers_bible.py", module.format(text, *offsets))
    written(tmp_path, "plain_text_bible.py", module.format(f"8. {text}", *offsets))
    written(tmp_path, "html_readers_bible.py", module.format(text, *offsets))
    verses, notes = read(tmp_path)
    assert verses == {"PSA 119:8": "God's word."}
    assert (notes[0].reason, notes[0].place) == ("empty verse", "LUK 17:36")
    written(tmp_path, "plain_text_readers_bible.py", module.format(f"Edited {text}", *offsets))
    with pytest.raises(HexaplaError, match="runs past its offsets"):
        read(tmp_path)


def test_a_range_mark_in_a_table_joins_the_verse_above(tmp_path):
    path = written(tmp_path, "a.tsv", "GEN 1:1\ta b\nGEN 1:2\t<range>\nGEN 1:3\tc\n")
    assert read(path) == ({"GEN 1:1-2": "a b", "GEN 1:3": "c"}, [])


def test_rows_and_tables_that_are_passed_over_are_noted(tmp_path):
    untabbed = "GEN 1:1 In the beginning God created"
    _, notes = read(written(tmp_path, "a.tsv", f"{untabbed}\nGEN 1:2\tb\nGEN 1:3\tc\n"))
    assert [note.text for note in notes] == [untabbed]
    written(tmp_path, "b.usfm", r"\id EXO \c 1 \v 1 a")
    assert [(note.reason, note.place) for note in read(tmp_path)[1]] == [("file not read", "a.tsv")]


@pytest.mark.parametrize(
    ("first_row", "noted"),
    [
        ("first,Jesus wept", ["first Jesus wept"]),
        ("Reference,Swahili as revised by the team in March.", []),
        ("Mstari,Text", []),
    ],
)
def test_a_first_row_that_may_be_a_verse_is_noted(tmp_path, first_row, noted):
    verses, notes = read(written(tmp_path, "a.csv", f"{first_row}\nGEN 1:2,b\n"))
    assert (verses, [note.text for note in notes]) == ({"GEN 1:2": "b"}, noted)


def test_a_zefania_new_testament_may_count_from_matthew(tmp_path):
    text = ZEFANIA.replace('bnumber="19"', 'bnumber="1" bname="Matthew"')
    assert list(read(written(tmp_path, "a.xml", text))[0]) == ["MAT 3:1", "MAT 3:2-3"]
