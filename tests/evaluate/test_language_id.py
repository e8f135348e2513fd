from hexapla.evaluate.language_id import LanguageIdentifier

TEXTS = {
    "eng": ["In the beginning God created the heavens and the earth.", "And there was light."] * 50,
    "swh": ["Hapo mwanzo Mungu aliumba mbingu na dunia.", "Nayo nuru ikawepo."],
}


def test_new_sentences_are_identified_however_unequal_the_training_text():
    lines = ["The earth was without form.", "Mungu akaona nuru.", "THERE AND THEN"]
    assert LanguageIdentifier(TEXTS).identify(lines) == ["eng", "swh", "eng"]


def test_lines_with_no_letters_are_in_no_language():
    identifier = LanguageIdentifier(TEXTS)
    assert identifier.off_target(["the light", "na nuru", "", "12."], "swh") == 0.5
    assert identifier.off_target([""], "swh") == 0
