from hexapla.augment.lexicon import Lexicon
from hexapla.augment.placeholder_pairs import with_placeholders
from hexapla.glossary.placeholders import PLACEHOLDERS
from tests.support.glossaries import learnt, verses
from tests.support.tiny_model import WORDS


def test_the_lexicon_finds_each_words_translation_and_no_other():
    found = {(entry.word, entry.translation) for entry in Lexicon(verses(300)).entries()}
    numbers = set(zip(WORDS["swh"], WORDS["eng"], strict=True))
    assert {pair for pair in found if pair[0] in WORDS["swh"]} == numbers
    assert ("walisoma", "read") in found


def test_placeholders_stand_for_a_word_and_its_translation():
    pairs = verses(600)
    lexicon, glossary = learnt(pairs)
    changed = list(with_placeholders(pairs, lexicon, glossary, seed=1))
    # The toy languages have the same word order.
    for source, target in changed:
        hidden = [[PLACEHOLDERS.intersection(w) for w in side.split()] for side in (source, target)]
        assert hidden[0] == hidden[1]
    assert PLACEHOLDERS.issubset("".join(source for source, _ in changed))
    assert changed == list(with_placeholders(pairs, lexicon, glossary, seed=1))
    assert changed != list(with_placeholders(pairs, lexicon, glossary, seed=2))
