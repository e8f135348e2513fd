import pytest
from pydantic import ValidationError

from hexapla.config.segmentations import Segmentation, built_in_segmentation, merges_in
from hexapla.config.syllables import Syllables


@pytest.mark.parametrize(
    ("wrong", "right"),
    [("sil", "syl"), ("TOK", "tok"), ("bpe8k", "bpe-8k"), ("BPE-8,000", "bpe-8000")],
)
def test_a_wrong_scheme_gets_a_suggestion(wrong, right):
    assert built_in_segmentation(wrong) is None
    for settings in ({"scheme": wrong}, {"scheme": "tok", "languages": {"eus": wrong}}):
        with pytest.raises(ValidationError, match=f"Did you mean '{right}'"):
            Segmentation(**settings)


def test_the_size_of_bpe_is_read_from_its_name():
    assert [merges_in(name) for name in ("bpe-500", "bpe-8k", "char")] == [500, 8000, 0]


def test_english_is_syllabified_only_on_request():
    assert Segmentation(scheme="syl").scheme_of("eng_Latn") == "tok"
    assert Segmentation(scheme="syl", languages={"eng": "syl"}).scheme_of("eng") == "syl"


def test_letters_can_be_a_list_or_a_line_in_any_case_or_form():
    line = Syllables(vowels="A a\u0328 a", consonants="Ch’")
    assert line == Syllables(vowels=["a", "ą"], consonants=["ch'"])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"onsets": "pr"}, "needs a list of vowels"),
        ({"vowels": "a, e"}, "'a,' is not one to 12 letters"),
        ({"vowels": "a y", "consonants": "y"}, "'y' is listed both"),
        ({"vowels": "aeiou"}, "'aeiou' is several letters"),
        ({"vowels": "a " * 501}, "the limit is 500"),
        ({"rule": "each-letter", "vowels": "a"}, "takes no lists"),
    ],
)
def test_a_wrong_description_is_refused(settings, cause):
    with pytest.raises(ValidationError, match=cause):
        Syllables(**settings)
