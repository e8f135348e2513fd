import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.glossary.placeholders import PLACEHOLDERS, filled
from hexapla.segment.marks import undo

A, B, STRAY = sorted(PLACEHOLDERS)[:3]
FILLS = {A: "Ruth", B: "barley"}
SOURCE = ["Kisha", A, "akapata", B, "@."]


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (["Then", A, "got", B, "@."], "Then Ruth got barley."),
        (["“@", B, "for", A], "“Barley for Ruth"),
        (["Then", A, A, "got", B, STRAY, "@."], "Then Ruth got barley."),
        (["Then", "gle@@", "aned", "the", B, "@."], "Then Ruth gleaned the barley."),
        ([], "Barley Ruth"),
    ],
)
def test_each_text_comes_out_once(output, expected):
    assert undo(filled(output, SOURCE, FILLS)) == expected


@given(
    st.lists(st.sampled_from([A, B, STRAY, "x", "y@@", "@,", f"{A}@@", f"{STRAY}’"]), max_size=8)
)
def test_no_output_loses_a_text_or_shows_a_placeholder(output):
    text = undo(filled(output, SOURCE, FILLS)).lower()
    assert (text.count("ruth"), text.count("barley")) == (1, 1)
    assert PLACEHOLDERS.isdisjoint(text)


@pytest.mark.parametrize("piece", [f"{A}@@", f"’{A}", f"dell’{A}"])
@pytest.mark.parametrize("written", [0, 1, 2])
def test_a_placeholder_that_shares_its_piece_comes_out_once(piece, written):
    output = ["So", *[piece, A][:written], "went"]
    assert undo(filled(output, ["Kisha", piece], {A: "Ruth"})).count("Ruth") == 1
