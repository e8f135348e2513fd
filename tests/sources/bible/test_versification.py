from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.config.bibles import VersificationName
from hexapla.errors import HexaplaError
from hexapla.sources.bible.books import PROTESTANT_BOOKS
from hexapla.sources.bible.verses import BOOKS, Span, overlapping
from hexapla.sources.bible.versification import VERSIFICATIONS, versification_named
from tests.support.scripture import read, reasons, usfm, written


def numbered(book, counts):
    """A book whose verses say their own numbers."""
    return usfm(book, {c: [f"{c}.{v}" for v in range(1, last + 1)] for c, last in counts.items()})


def whole(book, name):
    lasts = versification_named(name).last_verse
    return numbered(book, {chapter: last for (b, chapter), last in lasts.items() if b == book})


@pytest.mark.parametrize(
    ("book", "name", "expected"),
    [
        ("PSA", "original", {"PSA 51:0": "51.1 51.2", "PSA 51:1": "51.3", "PSA 13:5-6": "13.6"}),
        ("JOL", "original", {"JOL 2:28": "3.1", "JOL 3:21": "4.21"}),
        ("MAL", "original", {"MAL 3:18": "3.18", "MAL 4:6": "3.24"}),
        ("2CO", "original", {"2CO 13:12-13": "13.12", "2CO 13:14": "13.13"}),
        ("PSA", "vulgate", {"PSA 23:2": "22.2", "PSA 10:1": "9.22", "PSA 51:1": "50.3"}),
        ("PSA", "english", {"PSA 51:1": "51.1", "PSA 13:6": "13.6"}),
    ],
)
def test_the_versification_is_inferred_from_the_counts(tmp_path, book, name, expected):
    verses, _ = read(written(tmp_path, "a.usfm", whole(book, name)))
    assert {reference: verses[reference] for reference in expected} == expected


def test_a_book_may_mix_versifications(tmp_path):
    counts = {c: n for (b, c), n in versification_named("english").last_verse.items() if b == "PSA"}
    verses, _ = read(written(tmp_path, "a.usfm", numbered("PSA", counts | {3: 9})))
    assert (verses["PSA 3:1"], verses["PSA 4:1"]) == ("3.2", "4.1")


def test_an_excerpt_is_not_taken_for_another_versification(tmp_path):
    path = written(tmp_path, "a.usfm", numbered("PSA", {22: 6}))
    assert read(path)[0]["PSA 22:2"] == "22.2"
    assert read(path, versification="vulgate")[0]["PSA 23:2"] == "22.2"


def test_a_chapter_that_fits_none_is_named(tmp_path):
    _, notes = read(written(tmp_path, "a.usfm", numbered("RUT", {1: 22, 2: 21})))
    assert [(n.reason, n.place) for n in notes] == [("chapter fits no versification", "RUT 2")]


def test_a_paratext_project_declares_its_own(tmp_path):
    settings = "<ScriptureText><Versification>1</Versification></ScriptureText>"
    written(tmp_path, "ABC/Settings.xml", settings)
    written(tmp_path, "ABC/custom.vrs", "\ufeff# Ours\nRUT 1:3\n-RUT 2:1\nRUT 1:3 = RUT 1:4 # x\n")
    written(tmp_path, "ABC/08RUTABC.SFM", numbered("RUT", {1: 3}))
    for name in ("19PSAABC.SFM", "19PSAABC.SFM.BAK", "PrintDraft/19PSAABC-draft.SFM"):
        written(tmp_path, f"ABC/{name}", numbered("PSA", {3: 2}))
    verses, notes = read(tmp_path)
    assert (verses["RUT 1:4"], verses["PSA 3:0"], verses["PSA 3:1"]) == ("1.3", "3.1", "3.2")
    assert "chapter renumbered as in English" in reasons(notes)
    written(tmp_path, "ABC/custom.vrs", "RUT 1:3\nRUT one\n")
    with pytest.raises(HexaplaError, match=r"custom.vrs, line 2"):
        read(tmp_path)


def test_every_english_verse_comes_back_from_the_original():
    english, original = versification_named("english"), versification_named("original")
    lost = [
        str(verse)
        for (book, chapter), last in english.last_verse.items()
        if book in PROTESTANT_BOOKS
        for verse in Span(book, chapter, 1, last).verses()
        if all(verse not in original.convert(v, english) for v in english.convert(verse, original))
    ]
    assert lost == ["NEH 7:68"]  # The Hebrew text has no such verse.


def test_the_config_names_every_versification():
    assert set(get_args(VersificationName)) == set(VERSIFICATIONS)


SPANS = st.builds(
    lambda book, chapter, first, more: Span(book, chapter, first, first + more),
    st.sampled_from(BOOKS[:2]),
    st.integers(1, 2),
    st.integers(0, 12),
    st.integers(0, 3),
)


@given(st.lists(SPANS))
def test_overlapping_spans_are_grouped_without_loss(spans):
    groups = overlapping(spans)
    assert sorted(index for _, members in groups for index in members) == list(range(len(spans)))
    covered = [verse for cover, _ in groups for verse in cover.verses()]
    assert len(covered) == len(set(covered))
    for cover, members in groups:
        assert set(cover.verses()) == {verse for i in members for verse in spans[i].verses()}
        assert Span.parse(str(cover)) == cover
