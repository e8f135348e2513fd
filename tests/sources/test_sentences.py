import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.sources.sampling import sample_lines
from hexapla.sources.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained.", "Did it?", "Yes!"],
        ["Mr. Okello met Dr. J. K. Mwangi in the U.S. Senate.", "They talked."],
        ["It cost 3.50 in Jan. 2020, see No. 5.", "No.", "It was more."],
        ['"Go!" he said.', '"Why?"', "(Nobody knew.)", "So it was."],
        ["Write to a.b@example.org. or call.", "Thanks."],
        ["1. Everyone is free.", "That is all."],
        ["So am I.", "Good."],
        ["Llegó.", "¿Quién?", "«Nadie.»", "Bien."],
        ["Il dit : « Viens ! »", "Elle vint."],
        ["वह आया।", "वह गया।"],
        ["ሰላም ነው።", "ደህና ነኝ።"],
        ["هل جاء؟", "نعم."],
        ["ის მოვიდა.", "ის წავიდა."],
        ["em i kam.", "em i go."],
        ["Yáʼátʼééh.", "Łaʼ nisin."],
    ],
)
def test_sentences_are_found(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_east_asian_sentences_need_no_spaces():
    assert split_sentences("他来了。“好！”她说。") == ["他来了。", "“好！”", "她说。"]


@given(st.text('aB1 .?"”»(。\u00a0\u200b…', max_size=40))
def test_nothing_but_spaces_is_lost(paragraph):
    sentences = split_sentences(paragraph)
    assert "".join(sentences).replace(" ", "") == paragraph.replace(" ", "")
    assert all(sentences)


@pytest.mark.parametrize("unit", [".", ". ", "A. ", "a", '."', "1."])
def test_a_long_run_takes_linear_time(unit):
    start = time.process_time()
    split_sentences(unit * 50_000 + ". A")
    assert time.process_time() - start < 2


@given(st.integers(0, 60), st.integers(0, 60), st.integers(0, 5))
def test_a_smaller_sample_begins_a_larger_one(small, extra, seed):
    lines = [str(number) for number in range(50)]
    larger = sample_lines(iter(lines), small + extra, seed)
    assert sample_lines(lines, small, seed) == larger[:small]
    assert len(set(larger)) == min(small + extra, 50)


def test_a_sample_is_spread_out_and_follows_its_seed():
    first, second = (sample_lines(map(str, range(10_000)), 500, seed) for seed in (1, 2))
    assert first != second
    assert 200 < sum(int(line) < 5000 for line in first) < 300
