import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.text import chunks, fold_letters, match_key, normalise, respell, tokens


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("cafe\u0301", "café"),
        ("ﬁ x² ª", "ﬁ x² ª"),
        ("  one\t two\r\n", "one two"),
        ("in mid\n\n\f\nsentence", "in mid sentence"),
        ("10\u00a0000 a\u200bb", "10\u00a0000 a\u200bb"),
    ],
)
def test_the_normal_form_is_nfc_with_single_spaces(text, normal):
    assert normalise(text) == normal


@given(st.text(st.sampled_from(" \t\n\x85\u2028\u00a0a\u0301") | st.characters()))
def test_normal_text_is_one_line_and_stays_as_it_is(text):
    normal = normalise(text)
    assert normalise(normal) == normal == " ".join(chunks(text))
    assert len(normal.splitlines()) <= 1
    assert all(chunks(text))


def test_tokens_are_words_and_single_marks():
    assert tokens("‘Ng’ombe,’ हिन्दी।") == ["‘", "Ng’ombe", ",", "’", "हिन्दी", "।"]


def test_lines_match_whatever_their_case_spacing_and_punctuation():
    assert match_key("“Ngʼombe,  WANGU!”") == match_key("ng'ombe wangu")
    assert match_key("ná") != match_key("na")
    assert match_key("\uf130") != match_key("\uf131")


def test_spelling_rules_apply_in_order():
    assert respell("cchiù  beddu", [("ù", "u"), ("u$", "a")]) == "cchiu bedda"


def test_every_glottal_stop_folds_to_one():
    assert fold_letters("CH’ chʼ chʔ chꞋ ch´") == "ch' ch' ch' ch' ch'"
