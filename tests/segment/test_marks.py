import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.segment.marks import undo
from hexapla.segment.segmenter import language_tag
from hexapla.text import normalise
from tests.support.segmenters import SCHEMES, TEXTS, learnt, shown

AWKWARD = [
    *("@", "@@", "@ @", "&#64;", "&#160;", "</w>", "<2eng>", "<unk>", "<s>", "</s>", "<pad>"),
    *("'", "’", "‘", "ʼ", "“", "¿", "।", "|", ":", "?", "\\", "2eng", "<", ">", "ng", "wa", "to"),
    *(" ", "  ", "\t", "\n", "\u00a0", "\u200b", "\u200d", "\u3000", "\ufeff", "\x00"),
    *("\u0301", "\u0338", "\u094d", "क", "İ", "ß", "ᄀ", "ᅡ", "👩", "\uf130"),
]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=25).map("".join)
languages = st.sampled_from(["swh", "eng", "nav"])
every_scheme = pytest.mark.parametrize("scheme", SCHEMES)


@cache
def segmenter(scheme):
    return learnt(scheme, TEXTS | {"nav": [" ".join(AWKWARD)] * 50})


@every_scheme
@given(texts, languages)
def test_undoing_gives_back_the_normalised_text(scheme, text, language):
    line = shown(segmenter(scheme), text, language)
    assert segmenter(scheme).undo(line.split(), language) == normalise(text)


@every_scheme
@given(texts, languages)
def test_no_text_forges_a_tag_or_puts_a_space_in_a_piece(scheme, text, language):
    text = f"{language_tag('eng')} {text}"
    (sampled,) = segmenter(scheme).sampler([text], language, 0.3)(1)
    for piece in [*segmenter(scheme).segment(text, language), *sampled]:
        assert piece.split() == [piece]
        assert not re.search("<.+>", piece)
    assert undo(sampled) == normalise(text)


@every_scheme
@pytest.mark.parametrize(
    "text",
    [
        "“¿Qué?” «Oui»… वह आया।",
        "10\u00a0000 a\u200bb \u00a0 ana@example.org @@ ba@ @tzu",
        "ﬁ x² &#64; &amp; <2eng>",
        "",
    ],
)
def test_unusual_text_survives(scheme, text):
    assert undo(segmenter(scheme).segment(text, "swh")) == text


@every_scheme
def test_composed_and_decomposed_text_give_the_same_pieces(scheme):
    segment = segmenter(scheme).segment
    assert segment("cha\u0328a\u0328\u0301", "nav") == segment("chąą́", "nav")


@every_scheme
@pytest.mark.parametrize("text", ["watoto" * 10_000, "wa, " * 10_000, "?!" * 10_000])
def test_a_very_long_line_is_kept_whole(scheme, text):
    assert undo(segmenter(scheme).segment(text, "swh")) == text.strip()


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("He said, “Go.”", "He said @, “@ Go @. @”"),
        ("well-known (so—“they” say)", "well @-@ known (@ so @— @“@ they @” say @)"),
        ("a ... b", "a . @. @. b"),
        ("a@b\u00a0c", "a @&#64;@ b @&#160;@ c"),
        ("हिन्दी क्\u200dष می\u200cرود bą́ą́h", "हिन्दी क्\u200dष می\u200cرود bą́ą́h"),
        ("ng'ombe ng’ombe ngʼombe", "ng'ombe ng’ombe ngʼombe"),
        ("‘ng’ombe’ 'ng'ombe'", "‘@ ng’ombe @’ '@ ng'ombe @'"),
    ],
)
def test_punctuation_carries_the_marks_and_words_keep_one_form(text, pieces):
    assert shown(segmenter("tok"), text, "swh") == pieces


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("'ałchini ch'éé bitsi' bitsi’, bitsiʼ", "'ałchini ch'éé bitsi' bitsi’ @, bitsiʼ"),
        ("“Bitsi’.”", "“@ Bitsi’ @. @”"),
        ("‘Yá’át’ééh shik’is.’", "‘@ Yá’át’ééh shik’is @. @’"),
        ("‘ch’éé’ ‘bitsi’’", "‘@ ch’éé @’ ‘@ bitsi’ @’"),
    ],
)
def test_navajo_apostrophes_are_letters_at_the_edges_too(text, pieces):
    assert shown(segmenter("tok"), text, "nav") == pieces


def test_a_config_says_whether_edge_apostrophes_are_letters():
    own = learnt(
        "tok",
        {"scn": [], "nav": []},
        scn={"edge_apostrophes": True},
        nav={"edge_apostrophes": False},
    )
    assert shown(own, "'ntra po'", "scn") == "'ntra po'"
    assert shown(own, "bitsi'", "nav") == "bitsi @'"


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        ("wa@@ to@@", "wato"),
        ("@tzu ba@ tan@", "tzu batan"),
        ("ba @tzu @, “@", "batzu, “"),
        ("<2eng> a <unk> @, b </s> <pad>", "a, b"),
        ("@ @@ a &#10; b", "a b"),
        ("&#55296; &#9999999;", "&#55296; &#9999999;"),
    ],
)
def test_ill_formed_output_is_tidied(pieces, text):
    assert undo(pieces.split()) == text
