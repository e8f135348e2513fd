import io
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from subword_nmt.apply_bpe import BPE
from subword_nmt.learn_bpe import learn_bpe

from hexapla.segment.bpe import Bpe
from hexapla.segment.bpe_learning import learn_merges
from hexapla.segment.dropout import DropoutSampler
from hexapla.text import WORD
from tests.support.segmenters import TEXTS, learnt, shown

WORDS = Counter(WORD.findall(" ".join(TEXTS["swh"] + TEXTS["eng"])))
LINES = TEXTS["swh"] * 5


def library_bpe(merges):
    return BPE(io.StringIO("\n".join(["#version: 0.2", *merges])))


@given(st.dictionaries(st.text("abé", min_size=2, max_size=9), st.integers(1, 9), min_size=1))
def test_merges_and_pieces_are_those_of_subword_nmt(words):
    words["ab"] = 2
    codes = io.StringIO()
    learn_bpe([f"{word} {count}" for word, count in words.items()], codes, 15, is_dict=True)
    merges = learn_merges(words, 15)
    assert merges == codes.getvalue().splitlines()[1:]
    ours, theirs = Bpe(merges, "", []), library_bpe(merges)
    for word in [*words, "aaaaaaa", "abababb"]:
        assert ours.split(word) == theirs.segment_tokens([word])


def test_too_many_merges_learns_what_there_is_and_says_so(caplog):
    segmenter = learnt("bpe-8k")
    possible = len(learn_merges(WORDS, 8000))
    assert f"allows {possible} merges, not the 8,000 asked for" in caplog.text
    assert shown(segmenter, "children", "eng") == "children"


@pytest.mark.parametrize("text", [[], [""], ["a b ?"]])
def test_text_with_no_pairs_gives_characters(text):
    segmenter = learnt("bpe-10", {"swh": text})
    assert segmenter.sampler(["ab"], "swh", 0.1)(1) == [["a@@", "b"]]


def test_bpe_is_joint_unless_a_language_has_its_own():
    joint = learnt("bpe-500")
    assert shown(joint, "children", "swh") == "children"
    apart = learnt("bpe-500", own={"swh": "bpe-3"})
    assert len(apart.segment("children", "swh")) == 8
    assert shown(apart, "children", "eng") == "children"
    assert "wa@@" in apart.inventory("swh") - apart.inventory("eng")


def test_bpe_on_one_language_leaves_the_other_as_words():
    segmenter = learnt("tok", own={"swh": "bpe-5"})
    assert shown(segmenter, "watoto", "eng") == "watoto"
    assert len(segmenter.segment("watoto", "swh")) > 1
    assert segmenter.inventory("eng") == set()


def test_word_lists_bias_bpe_with_each_word_once():
    text = {"scn": ["iddu iddu iddu"]}
    forms = ["parru", "parri", "parra", "parramu", "parrati", "parranu"]
    assert shown(learnt("bpe-3", text), "parru", "scn") == "p@@ a@@ r@@ r@@ u"
    assert shown(learnt("bpe-3", text, {"scn": forms}), "parru", "scn") == "parr@@ u"
    repeated = learnt("bpe-3", text, {"scn": ["parru", "parru, parru"] * 9})
    assert shown(repeated, "iddu parru", "scn") == "iddu p@@ a@@ r@@ r@@ u"


def test_char_splits_every_letter():
    assert shown(learnt("char"), "Ng’o, 12", "swh") == "N@@ g@@ ’@@ o @, 1@@ 2"


@given(st.text("watomkling’ ,.“!", max_size=250), st.sampled_from([0, 0.3]))
def test_the_inventory_holds_every_piece_of_the_learnt_alphabet(text, dropout):
    segmenter = learnt("bpe-60", {"swh": TEXTS["swh"]})
    assert set(segmenter.sampler([text], "swh", dropout)(1)[0]) <= segmenter.inventory("swh")


def test_dropout_is_drawn_afresh_from_each_seed():
    sample = learnt("bpe-60").sampler(LINES, "swh", 0.1)
    assert sample(1) == sample(1) != sample(2)
    assert sample(1)[:4] != sample(1)[4:8]


def test_dropout_runs_from_plain_bpe_to_characters():
    segmenter, lines = learnt("bpe-60"), ["", *TEXTS["swh"] * 1100, "watoto" * 40, ""]
    for dropout, like in [(1e-12, segmenter), (1, learnt("char"))]:
        expected = [like.segment(line, "swh") for line in lines]
        assert segmenter.sampler(lines, "swh", dropout)(1) == expected


@pytest.mark.parametrize("lines", [[], [""]])
def test_dropout_of_nothing(lines):
    assert learnt("bpe-60").sampler(lines, "swh", 0.1)(1) == [[] for _ in lines]


def test_dropout_has_the_distribution_of_subword_nmt():
    merges, draws = learn_merges(WORDS, 100), 5000
    sample = DropoutSampler(Bpe(merges, "", []), ["children"] * draws, False, 0.2)
    ours = Counter(map(" ".join, sample(1)))
    random.seed(1)
    library = library_bpe(merges)
    theirs = Counter(library.segment("children", dropout=0.2) for _ in range(draws))
    assert len(ours) > 5
    assert ((ours - theirs) + (theirs - ours)).total() / 2 < 0.04 * draws
