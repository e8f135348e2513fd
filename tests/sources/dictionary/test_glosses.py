import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.sources.dictionary.glosses import alternatives
from hexapla.text import WORD, normalise


@pytest.mark.parametrize(
    ("gloss", "words"),
    [
        ("to patch, mend (clothes)", ["patch", "mend"]),
        ("(rare, chiefly (Souletin)) to fix; to repair.", ["fix", "repair"]),
        ("1. a bank 2) the shore", ["bank", "shore"]),
        ("to\u00a0go&nbsp;out, <b>leave</b>", ["go out", "leave"]),
        ("day|daylight", ["day", "daylight"]),
        ("he/she sings", ["he sings", "she sings"]),
        ("half, 1/2", ["half", "1/2"]),
        ("go.out, sit_down", ["go out", "sit down"]),
        ("stop doing sth, help s.o., push ‹a boat, a cart›", ["stop doing", "help", "push"]),
        ("to me, to and fro, a few", ["to me", "to and fro", "a few"]),
        ("10,000 men, U.S.A., etc.", ["10,000 men", "U.S.A."]),
        (
            "vault, dug out of the limestone and then walled, for living in; cellar",
            ["vault", "cellar"],
        ),
        ("Plural of ufagio: broom", ["broom"]),
        ("you: a polite pronoun", ["you"]),
        ("Alternative form of maugeri", []),
        ("Second-person plural, past tense", []),
        ("k.o. crab", []),
        ("1SG.POSS", []),
        ("#N/A", []),
        ("?", []),
    ],
)
def test_an_english_gloss_gives_plain_words(gloss, words):
    assert alternatives(gloss, english=True, max_words=5)[0] == words


def test_other_languages_keep_their_small_words_and_apostrophes():
    words, _ = alternatives("to moro, a kale; ‘mmuttari, ng'ombe, chʼééʼ", False, 5)
    assert words == ["to moro", "a kale", "‘mmuttari", "ng'ombe", "chʼééʼ"]


@given(st.text('ab to,;:/().1"_~', max_size=30))
def test_any_gloss_gives_tidy_words(gloss):
    for word in alternatives(normalise(gloss), english=True, max_words=5)[0]:
        assert word == normalise(word)
        assert WORD.search(word)
        assert not set(word) & set(";(/")


@pytest.mark.parametrize("unit", ["(", "a/", "a,", "a ", "to ", "<", "a."])
def test_a_long_gloss_takes_linear_time(unit):
    start = time.process_time()
    alternatives(unit * 20_000, english=True, max_words=5)
    assert time.process_time() - start < 2
