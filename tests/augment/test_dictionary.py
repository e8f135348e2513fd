from hypothesis import given
from hypothesis import strategies as st

from hexapla.augment.dictionary import Dictionary
from hexapla.corpus.leaks import LEAK
from hexapla.direction import Direction
from tests.support.projects_on_disk import built, table

TOOLBOX = """\\lx mbwa
\\ge dog
\\xv Mbwa analala.
\\xe The dog sleeps.
\\xv Mbwa anakimbia.
\\xe THE DOG RUNS

\\lx kwa nini
\\ge why

\\lx asante
\\ge thanks
"""


def test_dictionaries_are_joined_turned_round_and_guarded(tmp_path):
    (tmp_path / "words.sfm").write_text(TOOLBOX, encoding="utf-8")
    held_out = [("Why? The dog runs.", "Kwa nini? Anakimbia."), ("Thanks!", "Shukrani!")]
    sources = (
        {"a": {"kind": "dictionary", "languages": ["swh", "eng"], "path": tmp_path / "words.sfm"}}
        | table(tmp_path, "b", ["eng", "swh"], [("dog", "mbwa"), ("cat", "paka")], "dictionary")
        | table(tmp_path, "c", ["eng", "ita"], [("dog", "cane")], "dictionary")
        | table(tmp_path, "news", ["eng", "swh"], held_out, "testset")
    )
    dictionary = Dictionary.load(*built(tmp_path, sources), Direction("eng", "swh"))
    assert dictionary.examples == [("The dog sleeps.", "Mbwa analala.")]
    assert dictionary.words == [("dog", "mbwa"), ("why", "kwa nini"), ("cat", "paka")]
    assert [note.reason for note in dictionary.notes] == [LEAK, LEAK]


def test_the_seed_picks_the_mapping():
    dictionary = Dictionary([], [("adeitsu", "polite"), ("adeitsu", "kind")], [])
    assert {tuple(dictionary.one_mapping_each(seed)) for seed in range(20)} == {
        (pair,) for pair in dictionary.words
    }


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("wxyz")), unique=True))
def test_one_mapping_each_is_unambiguous_complete_and_the_same_both_ways(words):
    chosen = Dictionary([], words, []).one_mapping_each(1)
    forward, backward = dict(chosen), dict(pair[::-1] for pair in chosen)
    assert len(forward) == len(backward) == len(chosen)
    assert all(source in forward or target in backward for source, target in words)
    reverse = Dictionary([], [pair[::-1] for pair in words], [])
    assert reverse.one_mapping_each(1) == list(backward.items())
