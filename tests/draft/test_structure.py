import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.config.bibles import BibleSource
from hexapla.draft.reading import read_books
from hexapla.draft.renumbering import chapter_versifications, renumber, versification_of
from hexapla.draft.writing import as_text, write_usfm
from hexapla.errors import HexaplaError
from hexapla.sources.bible.versification import versification_named
from tests.support.drafts import MARKED_UP, bible_of, outline


def body(book):
    return write_usfm(book, {}).partition("\\ide UTF-8\n")[2]


def units(book):
    return [(u.kind, " ".join(u.text.split())) for block in book.blocks for u in block.units]


def renumbered(folder, usfm, source, target):
    bible = bible_of(folder, usfm, versification=source)
    books = read_books(bible)
    chapters = chapter_versifications(bible, books)
    book, remarks = renumber(books[0], chapters, versification_named(target))
    return body(book).replace("\n", " ").strip(), remarks


def test_markup_is_kept_and_text_is_gathered_across_it(tmp_path):
    [book] = read_books(bible_of(tmp_path, MARKED_UP))
    assert body(book) == MARKED_UP.partition("\n")[2]
    assert units(book)[2:] == [
        ("heading", "Tatu nne"),
        ("verse", "Moja mbili tatu nne."),
        ("footnote", "Saba nane tisa."),
        ("verse", "Tano sita saba."),
        ("heading", "Kumi tisa"),
        ("verse", "Moja mbili tatu nne tano sita."),
    ]


@pytest.mark.parametrize(
    ("usfm", "written", "texts"),
    [
        (r'\w a|strong="H1"\w* \w b|lemma\w*', "a b", ["a b"]),
        (r'\zaln-s |x-lemma="z"\*\w a|x="1"\w*\zaln-e\* b', "a b", ["a b"]),
        (r'\qt-s |who="Eli"\*a\qt-e\* b', r'\qt-s |who="Eli"\*a\qt-e \* b', ["a b"]),
        (r"a \s1 h \p b", "a\n\\s1 h\n\\p b", ["a b", "h"]),
        (r"a\q2 b", "a\n\\q2 b", ["a b"]),
        (r"a\f + \ft n \p b", "a\\f + \\ft n \\f*\n\\p b", ["a b", "n"]),
        (r"a\f + \ft n \+xt Gen 1\+xt* m\f*", None, ["a", "n m"]),
        (r"a\f + \ft n 2.5 m 4:1–3.\f*", None, ["a", "n m."]),
        (r'a \fig c|src="a.jpg"\fig* b', None, ["a b", "c"]),
        (r"a \esb \p s \esbe \p b", "a\n\\esb\n\\p s\n\\esbe\n\\p b", ["a b", "s"]),
        (r"\tr \tc1 a\tc2 b", "\n\\tr \\tc1 a\\tc2 b", ["a b"]),
    ],
)
def test_other_markup(tmp_path, usfm, written, texts):
    [book] = read_books(bible_of(tmp_path, f"\\id RUT\n\\c 1\n\\p\n\\v 1 {usfm}"))
    assert body(book).removeprefix("\\c 1\n\\p\n\\v 1").lstrip(" ") == f"{written or usfm}\n"
    assert [text for _, text in units(book)] == texts


@pytest.mark.parametrize(
    ("source", "target", "usfm", "expected"),
    [
        (
            "english",
            "original",
            r"JON \c 1 \p \v 16 a \v 17 b\f + \fr 1:17 \ft n\f* \c 2 \cl Two \s1 h \q1 \v 1 c",
            r"\c 1 \p \v 16 a \c 2 \p \v 1 b\f + \fr 2:1 \ft n\f* \s1 h \q1 \v 2 c",
        ),
        (
            "original",
            "english",
            r"JON \c 1 \p \v 16 a \c 2 \p \v 1 b \v 2 c",
            r"\c 1 \p \v 16 a \p \v 17 b \c 2 \p \v 1 c",
        ),
        (
            "english",
            "original",
            r"PSA \c 51 \d t \q1 \v 1 a",
            r"\c 51 \d \v 1-2 t \q1 \v 3 a",
        ),
        (
            "original",
            "english",
            r"PSA \c 51 \q1 \v 1 t \v 2 u \v 3 a",
            r"\c 51 \d t u \q1 \v 1 a",
        ),
        (
            "original",
            "english",
            r"PSA \c 3 \d \v 1 t \q1 \v 2 a",
            r"\c 3 \d t \q1 \v 1 a",
        ),
        (
            "english",
            "original",
            r"2CO \c 13 \p \v 11a a \v 11b b \v 12 c \v 13 d \v 14 e",
            r"\c 13 \p \v 11a a \v 11b b \v 12 c d \v 13 e",
        ),
        (
            "english",
            "russian-orthodox",
            r"ROM \c 14 \p \v 23 a \c 16 \p \v 24 b \v 25 c",
            r"\c 14 \p \v 23 a \p \v 24 c \c 16 \p \v 24 b",
        ),
    ],
)
def test_verses_move_with_their_headings_and_notes(tmp_path, source, target, usfm, expected):
    assert renumbered(tmp_path, f"\\id {usfm}", source, target) == (expected, [])


def test_a_verse_that_the_target_divides_between_chapters_is_pointed_out(tmp_path):
    usfm, remarks = renumbered(tmp_path, r"\id 1SA \c 20 \p \v 42 a", "english", "original")
    assert usfm == r"\c 20 \p \v 42 a"
    assert remarks == ["1SA 20:42 also holds the text of 1SA 21:1. Divide it."]


@pytest.mark.parametrize("name", ["english", "original"])
def test_a_bible_shows_its_versification_by_its_verse_counts(tmp_path, name):
    counts = versification_named(name).last_verse.items()
    usfm = "".join(f"\\c {c} \\v {last} a\n" for (book, c), last in counts if book == "PSA")
    assert versification_of(bible_of(tmp_path, f"\\id PSA\n{usfm}")).name == name


def test_books_are_found_whatever_files_they_are_in(tmp_path):
    bible_of(tmp_path, "\\id RUT\n\\c 2 \\p \\v 1 b\n\\id JON\n\\c 1 \\p \\v 1 c", "a.usfm")
    bible_of(tmp_path, "\\id RUT\n\\c 1 \\p \\v 1 a", "b.usfm")
    bible_of(tmp_path, "\\id FRT\n\\p front", "c.usfm")
    bible = bible_of(tmp_path, "\\c 1 \\p \\v 1 d", "GAL.usfm")
    found = {book.code: [text for _, text in units(book)] for book in read_books(bible)}
    assert found == {"RUT": ["a", "b"], "JON": ["c"], "GAL": ["d"]}
    assert [book.code for book in read_books(bible, ["JON"])] == ["JON"]
    with pytest.raises(HexaplaError, match="has no verses of EPH"):
        read_books(bible, ["JON", "EPH"])


@pytest.mark.parametrize("front", ["0.usfm", "front.usfm"])
def test_a_book_in_a_file_for_each_chapter_keeps_its_introduction(tmp_path, front):
    bible_of(tmp_path, "\\id RUT\n\\h Ruth\n\\c 1 \\p \\v 1 a", "1.usfm")
    bible_of(tmp_path, "\\id RUT\n\\h Ruth\n\\c 2 \\p \\v 1 b", "2.usfm")
    [book] = read_books(bible_of(tmp_path, "\\id RUT\n\\h Ruth\n\\ip About", front))
    assert [text for _, text in units(book)] == ["Ruth", "About", "a", "b"]


def test_a_bible_in_another_format_gives_plain_paragraphs(tmp_path):
    [book] = read_books(bible_of(tmp_path, "RUT 1:1\ta \\v 9\nRUT 1:2\tb\n", "verses.tsv"))
    assert body(book) == "\\c 1\n\\p\n\\v 1 a ⧵v 9\n\\v 2 b\n"


@given(st.lists(st.sampled_from([*"\\/|~*+ \n\r\u2028", "v 2", "q1", "nd", "f"])).map("".join))
def test_text_never_becomes_markup(text):
    safe = as_text(f"a{text}")
    usfm = f"\\id RUT\n\\c 1\n\\p\n\\v 1 \\nd {safe}\\nd*"
    assert outline(usfm) == ["c 1", "p", "v 1", "nd", "text"]
    assert not re.search(r"[\\|~\n]", safe)


def test_real_books_keep_every_marker(corpora):
    folder = corpora("bibles") / "eng-bsb"
    bible = BibleSource(kind="bible", language="eng", path=folder)
    for book in read_books(bible, ["RUT", "JON", "HAB"]):
        source = next(folder.glob(f"*{book.code}*")).read_text(encoding="utf-8-sig")
        assert outline(write_usfm(book, {})) == outline(source)
