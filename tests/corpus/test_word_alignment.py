import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.corpus.word_alignment import LONGEST, WordAligner


def sentence(chance):
    words = chance.sample(range(60), 6)
    # The other language swaps its first two words.
    return [f"s{n}" for n in words], [f"t{n}" for n in (words[1], words[0], *words[2:])]


@pytest.fixture(scope="module")
def aligner():
    chance = random.Random(1)
    return WordAligner.train([*(sentence(chance) for _ in range(1500)), ([], ["alone"])])


def test_links_follow_the_words_and_not_their_order(aligner):
    source, target = sentence(random.Random(2))
    assert aligner.align(source, target) == [(0, 1), (1, 0), (2, 2), (3, 3), (4, 4), (5, 5)]
    assert aligner.align(["S1", "unknown"], ["other", "T1"]) == [(0, 1)]


def test_scores_fall_as_less_is_translated(aligner):
    source = ["s1", "s2", "s3", "s4"]
    assert aligner.score(source, ["t1", "t2", "t3", "t4"]) > 0.9
    assert aligner.score(source, ["t1", "t2"]) == pytest.approx(0.5, abs=0.05)
    assert aligner.score(source, ["t5", "t6", "t7", "t8"]) < 0.05


def test_a_pair_does_not_vouch_for_itself():
    lonely = (["rare", "words"], ["autres", "mots"])
    assert WordAligner.train([lonely] * 5).score(*lonely) == 0


def test_an_aligner_with_no_text_links_nothing():
    aligner = WordAligner.train([])
    assert aligner.align(["a"], ["b"]) == []
    assert aligner.score(["a"], ["b"]) == 0


def test_a_huge_pair_costs_no_more_than_its_start():
    huge = (["a"] * 100_000, ["b"] * 100_000)
    links = WordAligner.train([huge]).align(*huge)
    assert max(map(max, links)) == LONGEST - 1


@given(*[st.lists(st.sampled_from(["s1", "s2", "t1", "t2", "new", "."]), max_size=6)] * 2)
def test_results_stay_in_range(aligner, source, target):
    assert 0 <= aligner.score(source, target) <= 1
    assert all(i < len(source) and j < len(target) for i, j in aligner.align(source, target))
