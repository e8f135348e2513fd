from collections import Counter

from hexapla.direction import Direction
from hexapla.evaluate.pieces import ModelPieces
from hexapla.evaluate.words import word_recall
from hexapla.files import write_json
from hexapla.segment.segmenter import LanguageRules, Segmenter


def test_words_are_counted_by_kind_within_their_own_line():
    trained = Counter({"saw": 9, "the": 9, "I": 9, "lord": 6, "camel": 2, "Ruth": 2})
    references = ["Then I saw Ruth, the Lord and Boaz.", "Ruth saw the camel."]
    translations = ["I saw Ruth, Ruth, the camel.", "Boaz saw a camel."]
    assert word_recall(translations, references, trained) == {
        "names": {"wanted": 3, "found": 1},
        "common": {"wanted": 5, "found": 4},
        "rare": {"wanted": 3, "found": 2},
        "unseen": {"wanted": 4, "found": 0},
    }


def test_text_with_no_words_has_none_of_any_kind():
    assert word_recall([""], ["…"], Counter())["names"] == {"wanted": 0, "found": 0}


def test_a_word_is_unknown_if_the_vocabulary_lacks_a_piece_of_it(tmp_path):
    whole_words = LanguageRules(splitter=None, edge_apostrophes=False, spelling=[])
    Segmenter({"swh": whole_words, "eng": whole_words}, {}).save(tmp_path / "segmenter.json")
    write_json(tmp_path / "vocab.src.0.json", {"moja": 0})
    write_json(tmp_path / "vocab.trg.0.json", {"one": 0, "two": 1})
    model = ModelPieces(tmp_path, Direction("swh", "eng"))
    assert model.measure(Counter(moja=3, mbili=1), "swh") == (1, 0.25)
    assert model.measure(Counter(one=3, two=1), "eng") == (1, 0)
