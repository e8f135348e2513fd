import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexapla.config.built_in_syllables import BUILT_IN_SYLLABLES
from hexapla.config.syllables import Syllables
from hexapla.errors import HexaplaError
from hexapla.segment.marks import undo
from hexapla.segment.syllable_tables import table_for
from hexapla.segment.syllables import Syllabifier
from tests.support.segmenters import learnt, shown

# Figure 1 of Liu, Ryan and Hulden (2021). The Navajo spellings are model-labelled reconstructions.
FIGURE_1 = {
    "eus": "ba.tzu.e.tan o.rain.dik Do.nos.ti.a.ra.ko ko.txe.a.re.kin a.hiz.pa",
    "nav": "łéé.chąą.'í shi'.niił.hí ná.ní.ni.chaa.dísh na.hwiil.zhooh ch'éé.nís.dzid",
}


@pytest.fixture(scope="module")
def compiler():
    pytest.importorskip("pynini")
    from hexapla.segment.syllable_compiler import compile_syllables

    return compile_syllables


@pytest.fixture
def no_pynini(monkeypatch):
    monkeypatch.setitem(sys.modules, "pynini", None)
    monkeypatch.delitem(sys.modules, "hexapla.segment.syllable_compiler", raising=False)


def assert_divides(dotted, language, **settings):
    segmenter = learnt("syl", {language: []}, **{language: settings})
    assert shown(segmenter, dotted.replace(".", ""), language) == dotted.replace(".", "@ @")


@pytest.mark.parametrize("language", FIGURE_1)
def test_figure_1_comes_out_right_even_without_pynini(language, no_pynini):
    assert_divides(FIGURE_1[language], language)


@pytest.mark.parametrize("stop", "'’ʼʻʔꞌ´`")
def test_every_spelling_of_the_glottal_stop_divides_alike(stop):
    assert_divides(f"{FIGURE_1['nav']} 'ał.chi.ní bi.tsi'".replace("'", stop), "nav")


@pytest.mark.parametrize(
    ("language", "dotted"),
    [
        ("eus", "HE.RRI.A an.dre ai.a Eus.ka.ra Ña.bar 12ko 2024 Москва Łódź"),
        ("nvj", "ń.t'éé' nsh.łį́ ash.wo bą́ą́h CH'ÉÉ.NÍS.DZID Stee.ven hai.go"),
        ("swh", "m.tu ng’o.mbe a.li.m.pa Mu.ngu n.chi Kri.sto dak.ta.ri ku.a.ndi.ka A.dam"),
        ("swa", "ma.a.na"),
        ("swh_Latn", "nyu.mba"),
        ("nya", "m’.ma.dzi ng'o.mbe nkho.ndo mpha.mvu mu.nthu ntchi.to a.na.m.te.nga"),
    ],
)
def test_built_in_languages(language, dotted):
    assert_divides(dotted, language)


def test_syl_leaves_english_as_words():
    assert shown(learnt("syl"), "Together, watoto", "eng") == "Together @, watoto"


@pytest.mark.parametrize("language", BUILT_IN_SYLLABLES)
def test_shipped_tables_equal_a_fresh_compilation(compiler, language):
    description = BUILT_IN_SYLLABLES[language]
    assert table_for(description, language) == compiler(description)


@pytest.mark.parametrize(
    ("syllables", "dotted"),
    [
        ({"vowels": "a e i o u", "diphthongs": "ie", "onsets": "br"}, "lie.bre dell'.ac.qu.a"),
        ({"vowels": "а о и", "consonants": "й"}, "вой.на́ МО.И"),
        ({"vowels": "a", "diphthongs": "ąą"}, "bąą.ną́.a"),
        ({"rule": "each-letter"}, "हि.न्दी ሰ.ላ.ም 한.글"),
    ],
)
def test_a_language_is_added_in_the_config(compiler, syllables, dotted):
    assert_divides(dotted, "xyz", syllables=syllables)


@pytest.mark.parametrize("settings", [{}, {"syllables": {"vowels": "a"}}])
def test_without_pynini_a_new_description_is_a_clear_error(no_pynini, settings):
    with pytest.raises(HexaplaError, match=r"syllables of 'ita' needs pynini.*conda"):
        learnt("syl", {"ita": ["la casa"]}, ita=settings)


def divided_by_hand(word, description):
    """The documented rules, written without transducers."""
    nuclei = description.vowels + description.diphthongs
    longest_first = sorted(nuclei + description.consonants, key=len, reverse=True)
    sounds = re.findall("|".join([*longest_first, "."]), word)
    maximal = description.rule == "maximal-onset"
    breaks, previous = set(), -1
    for place in (place for place, sound in enumerate(sounds) if sound in nuclei):
        starts = [
            start
            for start in range(previous + 1, place + maximal)
            if place - start <= 1 or "".join(sounds[start:place]) in description.onsets
        ]
        if starts and (previous >= 0 or sounds[0] in description.syllabic):
            breaks.add(starts[0])
            coda = sounds[previous + 1 : starts[0]]
            if maximal and coda and coda[0] in description.syllabic:
                breaks.add(previous + 1)
        previous = place
    return "".join(f"@ @{s}" if n and n in breaks else s for n, s in enumerate(sounds))


def entries(letters):
    return st.lists(st.text(letters, min_size=2, max_size=3), max_size=4)


descriptions = st.builds(
    Syllables,
    rule=st.sampled_from(["maximal-onset", "before-cv"]),
    vowels=st.just("a i"),
    diphthongs=entries("ai"),
    consonants=entries("mst"),
    onsets=entries("mst"),
    syllabic=st.sampled_from(["", "m"]),
)


@settings(max_examples=50)
@given(descriptions, st.lists(st.text("aimstx", min_size=1, max_size=12), min_size=20))
def test_the_transducer_follows_the_documented_rules(compiler, description, words):
    syllabifier = Syllabifier(**compiler(description))
    for word in words:
        assert " ".join(syllabifier.split(word)) == divided_by_hand(word, description)
        assert undo(syllabifier.split(word)) == word
