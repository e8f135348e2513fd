import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.errors import HexaplaError
from hexapla.sources.bible.usfm_tokens import tokenise
from tests.support.scripture import read, reasons, written


def read_usfm(folder, body, book="GEN", chapter=1, **settings):
    return read(written(folder, "book.usfm", f"\\id {book}\n\\c {chapter}\n{body}"), **settings)


@pytest.mark.parametrize(
    "body",
    [
        r"\v 1 word\f + \ft note\f* more",
        r"\v 1 word\x - \xo 1:1 \xt Jn 1:1\x* more",
        "\\s Heading\n\\r (Jn 1:1)\n\\p\n\\v 1 word\n\\s2 Heading\n\\p more",
        "\\v 1 word\n\\sp Speaker\n\\q1 more",
        r'\v 1 word \fig A caption|src="a.png" size="col"\fig* more',
        "\\q1\n\\v 1 word\n\\q2 more",
        r"\v 1 word\q2 more",
        r'\v 1 \w word|strong="H1"\w* \wj \+w more|lemma\+w*\wj*',
        r'\v 1 \qt-s |who="God"\*word\qt-e\* more',
        r"\v 1 \va 2\va* \vp 1b\vp* word // more \rq Jn 1:1\rq*",
        r"\v 1 word \esb \p An aside. \esbe \p more",
        r"\v 1 \tr \tc1 word\tc2 more",
        r'\v 1 \zaln-s |x-lemma="a"\*\w word|x-occurrence="1"\w*\zaln-e\* more',
        r"\v 1 word\f + \ft a note \q1 with a line\f* more",
        r"\v1 word more",
        "\\v\u00a01\u00a0word more",
    ],
)
def test_only_verse_text_is_read(tmp_path, body):
    assert read_usfm(tmp_path, body) == ({"GEN 1:1": "word more"}, [])


@pytest.mark.parametrize(
    ("note", "first"),
    [
        (r"\f + \ft note", "one"),
        (r"\f + \ft note\x* more", "one more"),
        (r"\x - a \q2 more", "one more"),
    ],
)
def test_verses_survive_a_broken_note(tmp_path, note, first):
    verses, notes = read_usfm(tmp_path, f"\\v 1 one{note}\n\\v 2 two\\f + \\ft b\\f*\n\\v 3 three")
    assert verses == {"GEN 1:1": first, "GEN 1:2": "two", "GEN 1:3": "three"}
    assert [(note.reason, note.place) for note in notes] == [("note not closed", "GEN 1:1")]


def test_a_file_without_an_id_is_read_by_its_name_or_named_in_an_error(tmp_path):
    assert read(written(tmp_path, "21ECCBSB.SFM", r"\c 1 \v 1 one"))[0] == {"ECC 1:1": "one"}
    written(tmp_path, "draft.usfm", r"\c 1 \v 1 one")
    with pytest.raises(HexaplaError, match=r"draft.usfm: there is no \\id"):
        read(tmp_path)


@pytest.mark.parametrize("text", ["", r"\f + \ft Some add this.\f*", "...", "…", "[ ]"])
def test_a_verse_without_words_is_missing_and_counted(tmp_path, text):
    verses, notes = read_usfm(tmp_path, f"\\v 1 {text}\n\\v 2 two")
    assert verses == {"GEN 1:2": "two"}
    assert [(note.reason, note.place) for note in notes] == [("empty verse", "GEN 1:1")]


@pytest.mark.parametrize("name", ["a.SFM", "a.usfm", "a.txt", "a"])
def test_a_byte_order_mark_line_ends_and_suffix_change_nothing(tmp_path, name):
    path = written(tmp_path, name, "\ufeff\\id GEN\r\n\\c 1\r\n\\v 1 one\r\nmore\r\n")
    assert read(path) == ({"GEN 1:1": "one more"}, [])


def test_ranges_stay_whole_and_parts_are_joined(tmp_path):
    body = "\\v 1\u200f-2 a \\v 3a b \\v 3b c \\v 4-5a d \\v 5b-6 e \\v 7,8 f"
    expected = {"GEN 1:1-2": "a", "GEN 1:3": "b c", "GEN 1:4-6": "d e", "GEN 1:7-8": "f"}
    assert read_usfm(tmp_path, body) == (expected, [])


def test_a_verse_given_twice_overwrites_nothing(tmp_path):
    verses, notes = read_usfm(tmp_path, r"\v 1 a \v 1 b \v 2 c")
    assert verses == {"GEN 1:1": "a b", "GEN 1:2": "c"}
    assert reasons(notes) == ["verse given twice"]


def test_editorial_marks_are_removed_by_pattern(tmp_path):
    verses, _ = read_usfm(tmp_path, r"\v 1 (H2-1) one", remove=[r"\(H\d+-\d+\)"])
    assert verses == {"GEN 1:1": "one"}


def test_titles(tmp_path):
    body = r"\d A title. \q1 \v 1 one \d A closing line."
    expected = {"PSA 3:0": "A title.", "PSA 3:1": "one A closing line."}
    assert read_usfm(tmp_path, body, "PSA", 3)[0] == expected
    assert read_usfm(tmp_path, body, "PSA", 119)[0] == {"PSA 119:1": "one"}


def test_text_that_no_verse_holds_is_noted(tmp_path):
    _, notes = read_usfm(tmp_path, "\\p stray\n\\v 2 two\n\\ip aside")
    assert [note.text for note in notes if note.dropped] == ["stray", "aside"]


@pytest.mark.parametrize("marker", [r"\v word", r"\v 5-3 a", r"\v 1-9999 a", r"\c x", r"\id QQQ"])
def test_a_bad_number_is_refused_with_its_line(tmp_path, marker):
    with pytest.raises(HexaplaError, match=r"book.usfm, line 4: "):
        read_usfm(tmp_path, f"\\v 1 one\n{marker}")


PIECES = st.lists(
    st.sampled_from([*"\\*+|12-a \n~", r"\v ", r"\c ", r"\f ", r"\f*", r"\d ", r"\w ", r"\esb"])
).map("".join)


@given(PIECES | st.text())
def test_tokens_lose_nothing(text):
    assert "".join(token.markup + token.text for token in tokenise(text)) == text


@given(PIECES)
def test_any_damage_is_refused_clearly_or_spares_the_next_chapter(tmp_path_factory, damage):
    body = f"\\v 1 {damage} \n\\c 50\n\\v 1 last"
    try:
        verses, _ = read_usfm(tmp_path_factory.getbasetemp(), body, versification="english")
    except HexaplaError as error:
        assert "book.usfm, line " in str(error)
    else:
        assert verses["GEN 50:1"] == "last"


@pytest.mark.parametrize("unit", [r"\v 1 a\f + b", r"\f + b \p c", r"\x a \f b \fig c ", r"\zz a "])
def test_time_grows_linearly(tmp_path, unit):
    def seconds(count):
        start = time.process_time()
        read_usfm(tmp_path, r"\v 1 a " + unit * count)
        return time.process_time() - start

    seconds(1)
    assert seconds(5000) < 30 * seconds(500) + 0.2


@pytest.mark.parametrize("heading", [r"\s1 Heading", r"\rem Check this.", r"\s5"])
def test_a_line_that_a_heading_swallows_is_noted(tmp_path, heading):
    verses, (note,) = read_usfm(tmp_path, f"\\v 1 word\n{heading}\nmore\n\\v 2 two")
    assert verses == {"GEN 1:1": "word", "GEN 1:2": "two"}
    assert note.dropped and note.place == "GEN 1:1" and note.text.endswith("more")
