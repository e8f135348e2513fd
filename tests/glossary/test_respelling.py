from hypothesis import given
from hypothesis import strategies as st

from hexapla.glossary.respelling import learn_rules, respelt

NAMES = [("filipi", "philip"), ("yosefu", "joseph"), ("farao", "pharao"), ("yafeti", "japhet")]
NAMES += [("yoeli", "joel"), ("rafaeli", "raphael"), ("danieli", "daniel"), ("fanueli", "phanuel")]
words = st.text("abcé", min_size=1, max_size=7)


def test_rules_carry_over_to_a_new_name():
    assert respelt("yofaeli", learn_rules(NAMES)) == "jophael"


def test_one_example_makes_no_rule():
    assert learn_rules([("esta", "esther")]) == {}


@given(words)
def test_words_that_never_change_teach_no_change(word):
    assert learn_rules([(word, word)] * 5) == {}


@given(st.permutations("abcdef").map("".join), words)
def test_a_repeated_example_is_learnt_exactly(source, target):
    assert respelt(source, learn_rules([(source, target)] * 9)) == target
