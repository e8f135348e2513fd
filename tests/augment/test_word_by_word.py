from hypothesis import given
from hypothesis import strategies as st

from hexapla.augment.word_by_word import translate_word_by_word
from hexapla.text import normalise

WORDS = [
    ("dog", "mbwa"),
    ("sees", "anaona"),
    ("cow", "ng'ombe"),
    ("don't", "usi"),
    ("I", "mimi"),
    ("May", "Mei"),
    ("may", "huenda"),
    ("God", "Mungu"),
    ("big", "kubwa"),
    ("big", "kuu"),
    ("big", "nene"),
]


def translated(line, seed=1):
    return translate_word_by_word([line], WORDS, seed)[0][0]


def test_unknown_words_are_copied_and_counted():
    lines, rate = translate_word_by_word(["the dog sees 12 cats!", ""], WORDS, 1)
    assert lines == ["the mbwa anaona 12 cats!", ""]
    assert rate == 2 / 4


def test_case_and_punctuation_carry_over():
    assert translated("“Dog, DOG (cow) don’t!”") == "“Mbwa, MBWA (ng'ombe) usi!”"
    assert translated("I may, in May, I, god") == "Mimi huenda, in Mei, mimi, Mungu"


def test_each_occurrence_draws_a_candidate_from_the_seed():
    line = " ".join(["big"] * 40)
    assert set(translated(line).split()) == {"kubwa", "kuu", "nene"}
    assert translated(line) == translated(line) != translated(line, seed=2)


@given(st.lists(st.lists(st.sampled_from(["big", "Big,", "dog", "x"])).map(" ".join)))
def test_a_line_depends_neither_on_other_lines_nor_on_the_dictionarys_order(lines):
    assert translate_word_by_word(lines, WORDS[::-1], 1)[0] == [translated(x) for x in lines]


@given(st.text().map(normalise))
def test_an_empty_dictionary_changes_nothing(line):
    assert translate_word_by_word([line], [], 1)[0] == [line]
