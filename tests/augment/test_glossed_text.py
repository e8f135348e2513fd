from hexapla.augment.glossed_text import glossed_pairs
from hexapla.augment.lexicon import Lexicon
from hexapla.glossary.placeholders import PLACEHOLDERS
from tests.support.tiny_model import toy_pairs


def lexicon():
    """The verb agrees with its subject, which the other language writes as a word of its own."""
    verbs = {"nilikuja": "I came", "walikuja": "they came"}
    return Lexicon(
        [
            (f"{source[:-1]} {verb}.", f"{target[:-1]} {english}.")
            for seed, (verb, english) in enumerate(verbs.items())
            for source, target in toy_pairs(150, seed)
        ]
        + [(f"{source[:-1]} mimi.", f"{target[:-1]} I.") for source, target in toy_pairs(400, 5)]
        + [(f"{source[:-1]} wao.", f"{target[:-1]} they.") for source, target in toy_pairs(400, 6)]
    )


def test_the_word_before_picks_the_inflected_form():
    (first, _), (second, _) = glossed_pairs(["Two I came.", "Two they came."], lexicon(), 1)
    assert first.startswith("Mbili") and first.endswith("nilikuja.")
    assert second.endswith("walikuja.")


def test_a_word_that_the_verses_lack_is_one_placeholder_on_both_sides():
    [(source, target)] = glossed_pairs(["One Liam Kelly two parliaments."], lexicon(), 1)
    name, word = (letter for letter in target if letter in PLACEHOLDERS)
    assert (source, target) == (f"Moja {name} mbili {word}.", f"One {name} two {word}.")


def test_a_line_with_too_many_new_words_is_passed_over():
    assert not list(glossed_pairs(["new " * 13, "one " * 31], lexicon(), 1))
