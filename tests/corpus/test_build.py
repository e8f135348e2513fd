import hashlib
import itertools
from collections import Counter

import pytest
from pydantic import ValidationError

from hexapla.config.split import Split
from hexapla.corpus.examples import read_set
from hexapla.corpus.leaks import LEAK, LeakGuard
from hexapla.corpus.split import set_of_span
from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.sources.bible.verses import Span
from hexapla.sources.notes import read_notes
from tests.support.projects_on_disk import bible, built, invented, table, verses

PAIR = Direction("eng", "swh")


def expected_set(reference):
    tenth = int(hashlib.sha256(reference.encode()).hexdigest(), 16) * 10 >> 256
    return "train" if tenth < 7 else "dev" if tenth < 8 else "test"


REFERENCES = list(verses("any"))
TRAINING = [reference for reference in REFERENCES if expected_set(reference) == "train"]
TESTED = [reference for reference in REFERENCES if expected_set(reference) == "test"]
# A training verse, and the test verse that follows it.
BEFORE, AFTER = next(
    (a, b)
    for a, b in itertools.pairwise(REFERENCES)
    if a in TRAINING and b in TESTED and a.split(":")[0] == b.split(":")[0]
)
RANGE = f"{BEFORE}-{AFTER.split(':')[1]}"


def references(layout, name, pair=PAIR):
    return [example.reference for example in read_set(layout, pair, name)]


def dropped(layout, pair=PAIR):
    return {note.place: note.reason for note in read_notes(layout.corpus(pair) / "notes.json")}


def two_bibles(folder, english=None):
    return bible(folder, "web", "eng", english) | bible(folder, "okcv", "swh")


def with_range(edition):
    text = verses(edition)
    joined = f"{text[BEFORE]} {text.pop(AFTER)}"
    return dict((RANGE, joined) if item[0] == BEFORE else item for item in text.items())


def test_verses_are_split_by_the_hash_of_their_reference(tmp_path):
    _, layout = built(tmp_path, two_bibles(tmp_path))
    for name in ("train", "dev", "test"):
        assert read_set(layout, PAIR, name) == [
            (reference, "web+okcv", text, verses("okcv")[reference])
            for reference, text in verses("web").items()
            if expected_set(reference) == name
        ]


@pytest.mark.parametrize("ratio", [(7, 1, 2), (0.9, 0.05, 0.05)])
def test_shares_follow_the_ratio(ratio):
    split = Split(ratio=ratio)
    sets = Counter(set_of_span(Span("PSA", n // 99, n % 99, n % 99), split) for n in range(10_000))
    shares = [sets[name] / 10_000 for name in ("train", "dev", "test")]
    assert shares == pytest.approx([part / sum(ratio) for part in ratio], abs=0.015)


def test_held_out_books_are_in_no_other_set(tmp_path):
    _, layout = built(tmp_path, two_bibles(tmp_path), split={"dev": ["JON"], "test": ["TIT"]})
    assert references(layout, "dev-books") == list(verses("any", ["JON"]))
    assert references(layout, "test-books") == list(verses("any", ["TIT"]))
    rest = [
        reference for name in ("train", "dev", "test") for reference in references(layout, name)
    ]
    assert sorted(rest) == sorted(verses("any", ["RUT"]))


@pytest.mark.parametrize(
    ("split", "message"),
    [({"dev": ["Ruth"]}, "Did you mean 'RUT'"), ({"dev": ["RUT"], "test": ["RUT"]}, "both")],
)
def test_wrong_books_are_refused(split, message):
    with pytest.raises(ValidationError, match=message):
        Split(**split)


def test_a_range_goes_with_its_most_held_out_verse(tmp_path):
    _, layout = built(tmp_path, two_bibles(tmp_path, with_range("web")))
    assert RANGE in references(layout, "test")
    assert BEFORE not in references(layout, "train")


def test_a_range_in_a_third_bible_keeps_its_verses_out_of_other_pairs(tmp_path):
    third = bible(tmp_path, "nya", "nya", with_range("nya"))
    _, layout = built(tmp_path, two_bibles(tmp_path) | third)
    assert references(layout, "test") == TESTED
    assert references(layout, "train") == [verse for verse in TRAINING if verse != BEFORE]
    assert dropped(layout) == {f"web+okcv, {BEFORE}": "part of a range that other Bibles hold out"}


def test_a_repeated_verse_leaves_training_and_stays_in_the_test_set(tmp_path):
    english = verses("web")
    english[TRAINING[0]] = f"“{english[TESTED[0]].upper().replace(' ', ', ')}”"
    _, layout = built(tmp_path, two_bibles(tmp_path, english))
    assert references(layout, "train") == TRAINING[1:]
    assert references(layout, "test") == TESTED
    assert dropped(layout) == {f"web+okcv, {TRAINING[0]}": LEAK}


def test_a_verse_with_a_sentence_of_a_held_out_verse_leaves_training(tmp_path):
    shared, short = "I am the one who brought you out of that land.", "So be it."
    english = verses("web")
    english[TESTED[0]] = f"Keep my words. {shared} {short}"
    english[TRAINING[0]] = f"Do not be afraid. {shared}"
    english[TRAINING[1]] = short
    english[TRAINING[2]] = f"The people answered him. {short}"
    _, layout = built(tmp_path, two_bibles(tmp_path, english))
    assert references(layout, "train") == TRAINING[2:]
    assert dropped(layout) == {f"web+okcv, {reference}": LEAK for reference in TRAINING[:2]}


@pytest.mark.parametrize(("editions", "scored"), [([], "asv"), (["web"], "web")])
def test_editions_train_together_and_one_is_scored(tmp_path, editions, scored):
    other = verses("asv") | {TRAINING[0]: verses("web")[TRAINING[0]]}
    other[TRAINING[1]] = verses("web")[TESTED[0]]
    sources = two_bibles(tmp_path) | bible(tmp_path, "asv", "eng", other)
    _, layout = built(tmp_path, sources, split={"editions": editions})
    assert {example.sources for example in read_set(layout, PAIR, "test")} == {f"{scored}+okcv"}
    assert references(layout, "test") == TESTED
    assert Counter(references(layout, "train")) == Counter(TRAINING + TRAINING[2:])
    assert Counter(dropped(layout).values()) == {
        "a held-out verse in an edition that is not scored": len(REFERENCES) - len(TRAINING),
        "the same in another edition": 1,
        LEAK: 1,
    }
    guard = LeakGuard.load(layout.held_out)
    assert all(guard.leaks(verses(edition)[TESTED[1]]) for edition in ("asv", "web", "okcv"))


def test_an_unknown_edition_is_refused(tmp_path):
    with pytest.raises(HexaplaError, match=r"no Bible called 'webb'. Did you mean 'web'"):
        built(tmp_path, two_bibles(tmp_path), split={"editions": ["webb"]})


def test_an_outside_test_set_is_whole_and_guards_every_source(tmp_path):
    rows = [(verses("web")[TRAINING[0]], invented(1)), (invented(2), invented(3))]
    mined = [(invented(4), f"{invented(5)} {invented(3)}"), (verses("web")[TESTED[0]], "Sawa.")]
    sources = (
        two_bibles(tmp_path)
        | table(tmp_path, "news", ["eng", "swh"], rows, kind="testset")
        | table(tmp_path, "mined", ["eng", "swh"], mined, train_only=True)
    )
    _, layout = built(tmp_path, sources)
    assert [example[2:] for example in read_set(layout, PAIR, "news")] == rows
    assert references(layout, "train") == TRAINING[1:]
    assert list(dropped(layout).values()) == [LEAK] * 3


def test_an_empty_scored_set_is_an_error(tmp_path):
    with pytest.raises(HexaplaError, match=r"test-books set of eng-swh .* no verse of MRK"):
        built(tmp_path, two_bibles(tmp_path), split={"test": ["MRK"]})
    with pytest.raises(HexaplaError, match=r"would be empty.* split.ratio"):
        built(tmp_path, table(tmp_path, "few", ["eng", "swh"], [("Yes.", "Ndiyo.")]))


def test_a_verse_that_quotes_an_outside_test_sentence_is_not_trained_on(tmp_path):
    english = verses("web")
    english[TRAINING[0]] += f" {invented('quoted')}"
    news = table(tmp_path, "news", ["eng", "swh"], [(invented("quoted"), "Ndiyo.")], kind="testset")
    _, layout = built(tmp_path, two_bibles(tmp_path, english) | news)
    assert references(layout, "train") == TRAINING[1:]


def test_an_outside_set_keeps_its_spelling_and_still_cannot_leak(tmp_path):
    languages = ["eng", "scn"]
    rows = [("A star.", "Na stidda."), ("A house.", "Na casa.")]
    sources = table(tmp_path, "lessons", languages, rows, train_only=True)
    sources |= table(tmp_path, "outside", languages, [("One star.", "Na stiḍḍa.")], kind="testset")
    spelling = {"scn": {"spelling": [["ḍ", "d"]]}}
    _, layout = built(tmp_path, sources, pairs=["eng-scn"], languages=spelling)
    pair = Direction("eng", "scn")
    assert [example.second for example in read_set(layout, pair, "outside")] == ["Na stiḍḍa."]
    assert [example.second for example in read_set(layout, pair, "train")] == ["Na casa."]


def test_a_psalms_title_has_the_set_of_its_first_verse():
    for psalm in range(1, 151):
        spans = (Span("PSA", psalm, *verses) for verses in ((0, 0), (0, 1), (1, 1)))
        assert {set_of_span(span, Split()) for span in spans} == {expected_set(f"PSA {psalm}:1")}
