from hypothesis import given
from hypothesis import strategies as st

from hexapla.decode.passages import passages
from hexapla.model.conversion import Lengths
from hexapla.text import normalise


def cut(line, usual):
    lengths = Lengths(8, 8, 1, 0, usual)
    return [" ".join(pieces) for pieces in passages(line, str.split, lengths)]


def test_a_verse_of_a_usual_length_stays_whole():
    assert cut("He wept. They saw it.", 5) == ["He wept. They saw it."]
    assert cut("He wept. They saw it.", 4) == ["He wept.", "They saw it."]


def test_only_a_sentence_longer_than_any_in_training_is_cut_and_at_its_strongest_stop():
    assert cut("a b c d e f g h", 4) == ["a b c d e f g h"]
    assert cut("a b c; d e, f g h i j", 4) == ["a b c;", "d e, f g h i j"]
    assert cut("a b c d e f g h i j", 4) == ["a b c d e", "f g h i j"]


@given(st.text("aB .;,\u0301。😀", max_size=80).map(normalise), st.integers(8, 12))
def test_passages_fit_and_lose_nothing(line, limit):
    def letters(text):
        return list(text.replace(" ", ""))

    found = list(passages(line, letters, Lengths(limit, limit, 1, 0)))
    assert [piece for pieces in found for piece in pieces] == letters(line)
    assert max(map(len, found)) <= limit
