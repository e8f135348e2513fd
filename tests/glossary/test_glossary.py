import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.files import read_json, write_json
from hexapla.glossary.placeholders import PER_KIND, PLACEHOLDERS
from hexapla.glossary.storage import read_glossaries, write_glossaries
from hexapla.text import normalise
from tests.support.glossaries import learnt, verses

SWH_ENG = Direction("swh", "eng")


@pytest.fixture(scope="module")
def glossary():
    return learnt(verses(600))[1]


def glossed(glossary, sentence):
    """The sentence with each placeholder's text in brackets."""
    text, fills = glossary.hide(sentence)
    return text.translate({ord(placeholder): f"[{fill}]" for placeholder, fill in fills.items()})


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Moja walipenda mbili.", "Moja walipenda mbili."),
        ("Moja ndege.", "Moja [bird]."),
        ("Moja walisafiri.", "Moja [travel]."),
        ("Moja tsunami.", "Moja [tsunami]."),
        ("Moja Mexico.", "Moja [Mexico]."),
        ("Moja Liam Kelly mbili.", "Moja [Liam Kelly] mbili."),
        ("Moja Liam, Kelly.", "Moja [Liam], [Kelly]."),
        ("Moja $250,000.50 mbili.", "Moja $[250,000.50] mbili."),
        ("Moja www.bbc.com/moja.", "Moja [www.bbc.com/moja]."),
        ("Moja moja@mbili.org, tatu.", "Moja [moja@mbili.org], tatu."),
        ("Moja O’Brien.", "Moja [O’Brien]."),
        ("Moja dell’Mexico.", "Moja dell’[Mexico]."),
        ("Moja mbilitatu.", "Moja [mbilitatu]."),
        ("Moja mbilima.", "Moja mbilima."),
    ],
)
def test_what_the_model_cannot_know_goes_into_placeholders(glossary, sentence, expected):
    assert glossed(glossary, sentence) == expected


def test_a_new_name_is_spelt_as_the_target_language_spells_such_names():
    pairs = [pair for pair in verses(600) if "Bafeli" not in pair[0]]
    _, glossary = learnt(pairs)
    assert "bafeli" not in [*glossary.names, *glossary.known]
    assert glossed(glossary, "Moja Bafeli.") == "Moja [Baphel]."


def test_a_rare_name_keeps_the_spelling_that_the_verses_give_it():
    _, glossary = learnt([*verses(300), ("Moja mbili Mafoni tatu.", "One two Mafonn three.")])
    assert glossed(glossary, "Tatu Mafoni.") == "Tatu [Mafonn]."


def test_cognates_are_sought_only_between_languages_that_share_many(glossary):
    shared = [(f"{stem}zione", f"{stem}tion") for stem in ("na", "sta", "fra", "posi", "solu")]
    _, related = learnt(verses(100), shared, "nation nation station station relation relation")
    assert glossed(related, "Moja relazione.") == "Moja [relation]."
    assert glossary.word_rules is None


def test_words_past_the_last_placeholder_stay_in_the_sentence(glossary):
    text, fills = glossary.hide(" moja ".join(f"Kelly{n}" for n in range(PER_KIND + 2)))
    assert len(fills) == PER_KIND
    assert text.endswith(f"Kelly{PER_KIND} moja Kelly{PER_KIND + 1}")


@given(st.text(f"qxQ7 ,.'{min(PLACEHOLDERS)}", max_size=20).map(normalise))
def test_words_with_no_translation_come_back_as_they_were(glossary, sentence):
    text, fills = glossary.hide(sentence)
    assert text.translate(str.maketrans(fills)) == sentence


def test_a_stored_glossary_glosses_alike(glossary, tmp_path):
    write_glossaries(tmp_path / "glossary.json", {SWH_ENG: glossary})
    sentence = "Moja Bafeli walisafiri ndege."
    assert read_glossaries(tmp_path / "glossary.json")[SWH_ENG].hide(sentence) == glossary.hide(
        sentence
    )


def test_a_damaged_or_newer_glossary_is_an_error_that_names_it(glossary, tmp_path):
    path = tmp_path / "glossary.json"
    write_glossaries(path, {SWH_ENG: glossary})
    write_json(path, read_json(path) | {"format": 99})
    with pytest.raises(HexaplaError, match=r"glossary\.json.*Upgrade"):
        read_glossaries(path)
    path.write_text('{"format": 1, "directions": {"swh-eng": {')
    with pytest.raises(HexaplaError, match=r"glossary\.json.*damaged"):
        read_glossaries(path)
