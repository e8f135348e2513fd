import pytest

from hexapla.corpus.bible_alignment import read_aligned
from hexapla.corpus.realign.comparison import LEFT_OUT, REALIGNED
from tests.support.scripture import align, invented_book, reasons, spelt, usfm, written

MARK = invented_book("MRK")


def aligned(folder, **texts):
    return align(folder, **{n: written(folder, f"{n}.usfm", text) for n, text in texts.items()})


def pairs_of(folder, first, second, start=r"\id GEN \c 1 "):
    return aligned(folder, a=start + first, b=start + second)[0]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (r"\v 1-2 a b", r"\v 1 A \v 2 B", {"GEN 1:1-2": ("a b", "A B")}),
        (r"\v 1-2 a b \v 3 c", r"\v 1 A \v 2-3 B C", {"GEN 1:1-3": ("a b c", "A B C")}),
        (r"\v 3a a \v 3b b", r"\v 3 A B", {"GEN 1:3": ("a b", "A B")}),
        (r"\v 1-2 a b \v 3 c", r"\v 1 A \v 3 C", {"GEN 1:3": ("c", "C")}),
        (
            r"\v 1 a \v 2 b \v 4 d",
            r"\v 1 A \v 3 C \v 4 D",
            {"GEN 1:1": ("a", "A"), "GEN 1:4": ("d", "D")},
        ),
        (r"\v 1 a \v 2 b \v 1 c", r"\v 1 A \v 2 B", {"GEN 1:2": ("b", "B")}),
        (r"\v 1 a", r"\v 2 B", {}),
    ],
)
def test_a_pair_is_the_smallest_span_that_both_have_whole(tmp_path, first, second, expected):
    assert pairs_of(tmp_path, first, second) == expected


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        (
            r"\v 1 A PSALM OF DAVID. MANY FOES",
            {"PSA 3:1": ("A Psalm of David. Many foes", "A PSALM OF DAVID. MANY FOES")},
        ),
        (r"\v 1 MANY FOES", {"PSA 3:1": ("Many foes", "MANY FOES")}),
        (
            r"\d OF DAVID. \q \v 1 FOES",
            {"PSA 3:0": ("A Psalm of David.", "OF DAVID."), "PSA 3:1": ("Many foes", "FOES")},
        ),
    ],
)
def test_psalm_titles_pair_like_with_like(tmp_path, second, expected):
    first = r"\d A Psalm of David. \q \v 1 Many foes"
    assert pairs_of(tmp_path, first, second, r"\id PSA \c 3 ") == expected


def test_a_first_verse_with_its_title_is_not_paired_with_one_that_has_none(tmp_path):
    psalms = invented_book("PSA")
    titled = {c: [[1, 2, 3] + verses[0], *verses[1:]] for c, verses in psalms.items()}
    pairs, _ = aligned(
        tmp_path, a=usfm("PSA", spelt(titled, "a")), b=usfm("PSA", spelt(psalms, "b"))
    )
    assert "PSA 3:1" not in pairs
    assert "PSA 3:2" in pairs


def test_hebrew_numbering_pairs_with_english(tmp_path):
    english = invented_book("MAL")
    hebrew = {1: english[1], 2: english[2], 3: english[3] + english[4]}
    pairs, _ = aligned(
        tmp_path, a=usfm("MAL", spelt(hebrew, "a")), b=usfm("MAL", spelt(english, "b"))
    )
    assert len(pairs) == 55
    assert all(first.replace("a", "b") == second for first, second in pairs.values())


def merged(verses, at):
    return [*verses[:at], verses[at] + verses[at + 1], *verses[at + 2 :]]


def split(verses, at):
    return [*verses[:at], verses[at][:4], verses[at][4:], *verses[at + 1 :]]


@pytest.mark.parametrize(
    ("changes", "lost"),
    [
        ({3: merged(MARK[3], 4)}, 0),
        ({3: split(MARK[3], 4)}, 0),
        ({3: split(merged(MARK[3], 4), 20)}, 0),
        ({3: MARK[3][:-5], 4: MARK[3][-5:] + MARK[4]}, 0),
        ({3: MARK[3][:8] + MARK[3][9:]}, 1),
        ({3: invented_book("MRK", seed=2)[3]}, 35),
    ],
    ids=["merged", "split", "shifted with equal counts", "chapter break", "omitted", "other text"],
)
def test_wrong_verses_are_never_paired(tmp_path, changes, lost):
    ours, theirs = usfm("MRK", spelt(MARK | changes, "a")), usfm("MRK", spelt(MARK, "b"))
    pairs, notes = aligned(tmp_path, b=theirs, a=ours)
    assert all(second.replace("a", "b") == first for first, second in pairs.values())
    kept = sum(len(first.split()) for first, _ in pairs.values())
    total = sum(len(verse) for verses in MARK.values() for verse in verses)
    assert total - kept <= 20 * lost
    assert notes["b"] == []
    assert {REALIGNED, LEFT_OUT} & set(reasons(notes["a"]))


def test_a_misnumbered_chapter_is_left_out_where_the_text_cannot_decide(tmp_path):
    ours, theirs = (usfm("RUT", {1: ["word"] * 22, 2: ["word"] * count}) for count in (21, 23))
    pairs, notes = aligned(tmp_path, a=ours, b=theirs)
    assert not any(reference.startswith("RUT 2:") for reference in pairs)
    assert "RUT 1:10" in pairs
    assert set(reasons(notes["a"])) == {LEFT_OUT}


def test_adding_a_bible_changes_no_other(tmp_path):
    changed = MARK | {3: merged(MARK[3], 4)}
    texts = {"a": usfm("MRK", spelt(changed, "a")), "b": usfm("MRK", spelt(MARK, "b"))}
    aligned(tmp_path, **texts)
    before = [read_aligned(tmp_path / "aligned", name) for name in texts]
    aligned(tmp_path, **texts, c=usfm("MRK", spelt(MARK, "c")), d=r"\id GEN \c 1 \v 1 d")
    assert [read_aligned(tmp_path / "aligned", name) for name in texts] == before


def test_two_well_numbered_bibles_lose_nothing(tmp_path, corpora):
    bibles = corpora("bibles")
    pairs, notes = align(tmp_path, swh=bibles / "swh-okcv", eng=bibles / "eng-bsb-aquifer")
    assert len(pairs) == 31_086
    assert [note.place for note in notes["swh"]] == ["3JN 1:14", "3JN 1:15"]
    assert pairs["PSA 3:1"][0].startswith("Zaburi ya Daudi")
    assert pairs["PSA 3:1"][1].startswith("A Psalm of David")


# Model-labelled by reading both texts: how an English verse begins in each Bible.
HUNGARIAN = {
    "ECC 1:18": ("Mert a bölcsességnek sokaságában", "For with much wisdom"),
    "ECC 2:1": ("Mondék az én szívemben", "I said to myself"),
    "ECC 2:23": ("Holott minden napja bánat", "Indeed, all his days"),
    "ECC 8:16": ("Mikor adám az én szívemet", "When I applied my mind"),
    "ECC 9:1": ("Mert mindezt szívemre vettem", "So I took all this to heart"),
    "ECC 9:14": ("Tudniillik, hogy egy kicsiny város", "There was a small city"),
    "ECC 12:1": ("És emlékezzél meg a te Teremtődről", "Remember your Creator"),
    "ISA 2:22": ("Oh szünjetek meg hát", "Put no more trust in man"),
    "ISA 3:1": ("Mert ímé az Úr, a seregeknek Ura", "For behold, the Lord GOD"),
    "ISA 3:24": ("És lesz a balzsamillat helyén", "Instead of fragrance"),
    "JOB 38:39": ("Vadászol-é prédát", "Can you hunt the prey"),
    "JOB 40:6": ("Ekkor szóla az Úr Jóbnak", "Then the LORD answered Job"),
    "PRO 12:3": ("Nem erősül meg ember", "A man cannot be established"),
    "DAN 4:4": ("Én Nabukodonozor békében", "I, Nebuchadnezzar, was at ease"),
    "JHN 1:39": ("Monda nékik: Jőjjetek", "“Come and see,”"),
    "PSA 6:1": ("Uram, ne feddj meg engem", "O LORD, do not rebuke me"),
    "PSA 53:0": ("Az éneklőmesternek a mahalathra", "For the choirmaster"),
}


def test_hungarian_is_realigned(tmp_path, corpora):
    bibles = corpora("bibles")
    pairs, notes = align(tmp_path, hun=bibles / "hun-karoli", eng=bibles / "eng-bsb-aquifer")
    for reference, beginnings in HUNGARIAN.items():
        assert all(map(str.startswith, pairs[reference], beginnings)), reference
    assert "SNG 5:16" not in pairs  # It also holds the first three verses of the next chapter.
    assert sum(not reference.endswith(":0") for reference in pairs) > 0.98 * 31_126
    assert notes["eng"] == []


def test_a_damaged_bibles_shifted_chapter_is_not_paired_by_its_numbers(tmp_path, corpora):
    damaged, english = (
        corpora("formats") / "usfm-damaged-hun",
        corpora("bibles") / "eng-bsb-aquifer",
    )
    pairs, notes = align(tmp_path, hun=damaged, eng=english)
    assert not any(reference.startswith("SNG 6:") for reference in pairs)
    assert sum(n.reason == LEFT_OUT and n.place.startswith("SNG 6:") for n in notes["hun"]) == 10
    assert pairs["JON 1:17"][0].startswith("Az Úr pedig egy nagy halat")
