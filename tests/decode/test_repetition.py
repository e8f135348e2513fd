import pytest

from hexapla.decode.repetition import banned_length, runaway_start


def characters(text):
    return [c + "@@" * (i < len(word)) for word in text.split() for i, c in enumerate(word, 1)]


@pytest.mark.parametrize("segment", [str.split, characters])
def test_a_loop_is_cut_after_its_first_turn(segment):
    output = segment("So he went to the land to the land to the land to the land")
    start = runaway_start(output, segment("Basi akaenda katika nchi hiyo"))
    assert output[:start] == segment("So he went to the land")


@pytest.mark.parametrize("segment", [str.split, characters])
@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("Mtakatifu , mtakatifu , mtakatifu ,", "the holy one , the holy one , the holy one ,"),
        ("Ee nchi , nchi , nchi , sikia", "O land , land , land , hear"),
        ("watu 1000000000000", "1000000000000 people"),
        ("Amin , amin", "Truly , truly , I tell you , I tell you"),
    ],
)
def test_repeats_that_the_source_explains_are_left(segment, source, output):
    assert runaway_start(segment(output), segment(source)) is None


def test_a_ban_covers_a_few_words_in_any_segmentation():
    assert banned_length(["went", "away"] * 4) == 4
    assert banned_length(characters("went away " * 4)) == 12
