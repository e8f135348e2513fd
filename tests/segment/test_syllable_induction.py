import random

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from hexapla.config.languages import Language
from hexapla.segment.syllable_induction import induce_syllables
from tests.support.segmenters import learnt, shown


def invented_words(onsets, nuclei, codas=("",)):
    pick = random.Random(1).choice
    return [
        "".join(pick(onsets) + pick(nuclei) + pick(codas) for _ in range(pick([2, 3])))
        for _ in range(400)
    ]


WORDS = invented_words(["p", "k", "w", "pr", "ng'"], ["a", "é", "y", "ai"], ["", "", "n"])


def test_vowels_diphthongs_and_onsets_are_found():
    found = induce_syllables([*WORDS, *map(str.upper, WORDS), "1984", "3rd"])
    assert found.vowels == ["a", "e", "i", "y"]
    assert found.diphthongs == ["ai"]
    assert found.onsets == ["ng'", "pr"]


def test_the_vowels_of_an_unlisted_alphabet_are_found_by_their_neighbours():
    assert induce_syllables(invented_words("ბგდკლმნ", "აეი")).vowels == list("აეი")


def test_short_i_is_no_accented_vowel():
    assert induce_syllables(["война", "мои"]).consonants == ["й"]


@pytest.mark.parametrize("words", [["हिन्दी", "भाषा", "ok"], ["ሰላም"], ["123"], []])
def test_scripts_without_vowel_letters_divide_at_each_letter(words):
    assert induce_syllables(words).rule == "each-letter"


@given(st.lists(st.text(st.sampled_from("aeino'’\u0301İßǅй") | st.characters(), min_size=1)))
def test_any_words_give_a_description_that_a_config_accepts(words):
    found = induce_syllables(words * 2)
    written = yaml.safe_load(found.as_yaml("no"))["languages"]["no"]
    assert Language.model_validate(written).syllables == found


def test_the_logged_description_gives_the_same_segmenter_in_a_config(caplog, tmp_path):
    pytest.importorskip("pynini")
    induced = learnt("syl", {"xyz": WORDS})
    assert shown(induced, "kanpraing'y", "xyz") == "kan@ @prai@ @ng'y"
    (message,) = caplog.messages
    config = yaml.safe_load(message.partition("\n")[2])
    induced.save(tmp_path / "induced")
    learnt("syl", {"xyz": []}, **config["languages"]).save(tmp_path / "described")
    assert (tmp_path / "induced").read_bytes() == (tmp_path / "described").read_bytes()
