from hypothesis import given
from hypothesis import strategies as st

from hexapla.decode.carrying import Source
from hexapla.decode.passages import passages
from hexapla.model.conversion import Lengths
from hexapla.text import normalise


def pieces_of(line, segment, lengths):
    found = passages(line, lambda text: Source(text, frozenset(segment(text)), segment), lengths)
    return [passage.pieces for passage in found]


def cut(line):
    lengths = Lengths(8, 8, 1, 0)
    return [" ".join(pieces) for pieces in pieces_of(line, str.split, lengths)]


def test_each_sentence_is_a_passage():
    assert cut("He wept. They saw it.") == ["He wept.", "They saw it."]


def test_only_a_sentence_longer_than_any_in_training_is_cut_and_at_its_strongest_stop():
    assert cut("a b c d e f g h") == ["a b c d e f g h"]
    assert cut("a b c; d e, f g h i j") == ["a b c;", "d e, f g h i j"]
    assert cut("a b c d e f g h i j") == ["a b c d e", "f g h i j"]


@given(st.text("aB .;,\u0301。😀", max_size=80).map(normalise), st.integers(8, 12))
def test_passages_fit_and_lose_nothing(line, limit):
    def letters(text):
        return list(text.replace(" ", ""))

    found = list(pieces_of(line, letters, Lengths(limit, limit, 1, 0)))
    assert [piece for pieces in found for piece in pieces] == letters(line)
    assert max(map(len, found)) <= limit
