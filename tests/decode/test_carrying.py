from hexapla.decode.carrying import Source
from hexapla.decode.search import Hypothesis
from hexapla.glossary.placeholders import PLACEHOLDERS
from tests.support.glossaries import learnt, verses

KNOWN = frozenset({"moja", "mbili", *PLACEHOLDERS})
FIRST = min(PLACEHOLDERS)


def translated(text, output, glossary=None):
    return Source(text, KNOWN, str.split, glossary).translation(Hypothesis(output, -0.5, []))


def test_a_placeholder_never_shows_in_a_direction_with_no_glossary():
    assert translated("moja mbili", ["one", FIRST, "two"]).text == "one two"
    assert translated(f"moja {FIRST}", ["one", FIRST]).text == f"one {FIRST}"


def test_a_glossed_word_lowers_the_score():
    _, glossary = learnt(verses(100))
    assert translated("moja mbili", ["one", "two"], glossary).score == -0.5
    glossed = translated("moja Kelly", ["one", FIRST], glossary)
    assert glossed.text == "one Kelly"
    assert glossed.score < -1
