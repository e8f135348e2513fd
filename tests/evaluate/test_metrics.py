import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import BLEU, CHRF

from hexapla.evaluate.metrics import corpus_score, score, sentence_statistics, signatures
from hexapla.text import tokens

PARTS = ["a", "b", "A", "ab", "ΟΣ", "İ", "1", "2", ".", ",", "-", "’", "“", "&amp;", "<skipped>"]
SPACES = [" ", " ", " ", " ", "\u00a0", "\u200b", "\x1c"]
LINES = st.lists(st.sampled_from([*PARTS, *SPACES, "𐌰"]), max_size=25).map("".join)


def sacrebleu_scores(translations, references):
    def split(lines):
        return [" ".join(tokens(line)) for line in lines]

    results = {
        "chrf": CHRF().corpus_score(translations, [references]),
        "bleu": BLEU(force=True).corpus_score(translations, [references]),
        "lowercase_bleu": BLEU(lowercase=True, force=True).corpus_score(translations, [references]),
        "word_bleu": BLEU(tokenize="none", force=True).corpus_score(
            split(translations), [split(references)]
        ),
    }
    return {metric: result.score for metric, result in results.items()}


def our_scores(translations, references):
    statistics = sentence_statistics(translations, references)
    return {metric: corpus_score(metric, counts) for metric, counts in statistics.items()}


@given(st.lists(st.tuples(LINES, LINES, LINES), min_size=1, max_size=4))
def test_scores_equal_sacrebleu_on_awkward_text(rows):
    translations = [shared + ours for shared, ours, _ in rows]
    references = [shared + theirs for shared, _, theirs in rows]
    expected = sacrebleu_scores(translations, references)
    assert our_scores(translations, references) == pytest.approx(expected, abs=1e-9)


def test_scores_equal_sacrebleu_across_blocks_of_lines():
    references = [f"Line {n}, of the {n % 7} lines: “it is {n % 3}.5 long”." for n in range(300)]
    translations = [f"line {n} of the {n % 5} lines: it is {n % 2}.5 long." for n in range(300)]
    expected = sacrebleu_scores(translations, references)
    assert our_scores(translations, references) == pytest.approx(expected, abs=1e-9)


def test_each_row_gives_its_sentences_own_chrf():
    translations, references = ["the cat sat", "", "dog"], ["the cat sits", "word", "dog"]
    counts = sentence_statistics(translations, references, ["chrf"])["chrf"]
    expected = [
        CHRF().sentence_score(t, [r]).score for t, r in zip(translations, references, strict=True)
    ]
    assert score("chrf", counts).tolist() == pytest.approx(expected)


def test_an_empty_set_scores_zero():
    assert set(our_scores([], []).values()) == {0}


def test_word_bleu_does_not_carry_a_standard_signature():
    bleu = BLEU()
    bleu.corpus_score(["a"], [["a"]])
    assert signatures()["bleu"] == str(bleu.get_signature())
    assert "tok:hexapla-words" in signatures()["word_bleu"]
    assert "case:lc" in signatures()["lowercase_bleu"]
