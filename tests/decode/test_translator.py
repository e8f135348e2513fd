import itertools
import json
import subprocess
import sys
import tracemalloc

import ctranslate2
import pytest

from hexapla.decode import translator as module
from hexapla.decode.translator import Translator
from hexapla.errors import HexaplaError
from hexapla.model.convert import convert_to_ctranslate2
from hexapla.text import WORD
from tests.support.models import changed_copy
from tests.support.tiny_model import toy_pairs


@pytest.fixture(scope="module")
def words(word_model):
    return Translator(word_model, threads=1)


@pytest.fixture(scope="module")
def subwords(subword_model):
    return Translator(subword_model, threads=1)


def one(translator, line, **options):
    [translation] = translator.translate([line], **options)
    return translation


def test_lines_keep_their_count_and_order(words):
    lines = ["", "Moja tatu.", "  ", "* * *", "Saba\tnne  mbili.\n", ""]
    assert list(words.translate(lines)) == ["", "One three.", "", "* * *", "Seven four two.", ""]
    assert list(words.translate([])) == []


def test_a_line_does_not_depend_on_threads_or_neighbours(subword_model, subwords):
    lines = [source for source, _ in toy_pairs(150, seed=3)] + ["Moja € Zoë tatu.", "moja"]
    together = list(subwords.alternatives(lines, 2))
    assert list(Translator(subword_model, threads=3).alternatives(iter(lines), 2)) == together
    assert [next(subwords.alternatives([line], 2)) for line in lines[-30:]] == together[-30:]


def test_a_paragraph_longer_than_ctranslate2s_limits_is_translated_whole(words):
    sources, targets = zip(*toy_pairs(400, seed=4), strict=True)
    assert one(words, " ".join(sources)) == " ".join(targets)


def test_a_long_line_with_no_stop_is_translated_to_its_end(words):
    output = WORD.findall(one(words, "moja mbili tatu nne tano " * 300 + "kumi").lower())
    assert len(output) >= 1200
    assert "ten" in output[-6:]


def test_alternatives_differ_and_come_best_first(words):
    for line in ("Moja tatu nne.", "Moja tatu nne sita. Saba nane tisa kumi."):
        [found] = words.alternatives([line], 4)
        assert found[0].text == one(words, line)
        assert len({translation.text for translation in found}) == 4
        scores = [translation.score for translation in found]
        assert scores == sorted(scores, reverse=True)
        assert -0.3 < scores[0] < 0


def test_the_score_falls_with_each_unknown_word(words):
    lines = ["Moja tatu nne sita.", "Moja tatu Zoë sita.", "Moja Łódź Zoë sita.", "Łódź Zoë."]
    scores = [best.score for [best] in words.alternatives(lines, 1)]
    assert scores == sorted(set(scores), reverse=True)


@pytest.mark.parametrize("name", ["words", "subwords"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Moja 😀 tatu.", "One 😀 three."),
        ("«Moja tatu nne.»", "«One three four.»"),
        ("Moja (tatu) nne.", "One (three) four."),
        ("¿Saba @ nne.\u200b", "¿Seven @ four.\u200b"),
        ("Moja (你好) tatu.", "One (你好) three."),
        ("你好 世界", "你好 世界"),
    ],
)
def test_unseen_characters_are_carried_over_in_place(request, name, line, expected):
    assert one(request.getfixturevalue(name), line) == expected


@pytest.mark.parametrize("name", ["words", "subwords"])
def test_unknown_words_reach_every_alternative_once(request, name):
    translator = request.getfixturevalue(name)
    [found] = translator.alternatives(["Moja Zürich tatu 2027 你好 nne."], 5)
    for translation in found:
        assert [translation.text.count(word) for word in ("Zürich", "2027", "你好")] == [1, 1, 1]
        assert "<" not in translation.text and "@" not in translation.text


def test_a_known_word_in_another_case_is_translated(subwords):
    assert one(subwords, "Moja TATU nne.") == "One three four."


def test_spelling_rules_apply_to_input(word_model, tmp_path):
    file = changed_copy(word_model, tmp_path) / "segmenter.json"
    stored = json.loads(file.read_text())
    stored["languages"]["swh"]["spelling"] = [["á", "a"]]
    file.write_text(json.dumps(stored))
    assert one(Translator(tmp_path), "Moja ta\u0301tu.") == "One three."


def test_a_model_that_loops_is_stopped(word_model, tmp_path):
    import torch

    changed_copy(word_model, tmp_path)
    weights = torch.load(tmp_path / "params.best")
    weights["output_layer.bias"][
        json.loads((tmp_path / "vocab.trg.0.json").read_text())["six"]
    ] += 50
    torch.save(weights, tmp_path / "params.best")
    convert_to_ctranslate2(tmp_path)
    for beam in (1, 5):
        assert "six " * 5 not in one(Translator(tmp_path), "Moja tatu.", beam=beam)


def test_a_repetitive_source_keeps_its_repeats(words):
    assert one(words, "Moja tatu. " * 9) == ("One three. " * 9).strip()


def test_a_tagged_model_takes_any_two_of_its_languages(tagged_model):
    translator = Translator(tagged_model, threads=1)
    assert one(translator, "One three.") == "Uno tre."
    assert one(translator, "One three.", to="swh") == "Moja tatu."
    assert one(translator, "Moja tatu.", to="eng") == "One three."
    assert one(translator, "Moja € tatu.", source="swh") == "One € three."
    assert str(translator.direction("swh", "ita")) == "swh-ita"


def test_wrong_options_fail_at_the_call(words):
    for options, message in [
        ({"to": "swh"}, "does not translate into swh. It translates swh-eng"),
        ({"source": "ita"}, "does not translate from ita"),
        ({"beam": 0}, "beam must be from 1 to 100"),
    ]:
        with pytest.raises(HexaplaError, match=message):
            words.translate([], **options)
    with pytest.raises(TypeError, match="list of lines"):
        list(words.translate("Moja tatu."))


def test_a_beam_wider_than_the_vocabulary_works(words):
    assert one(words, "Moja tatu.", beam=100) == "One three."


@pytest.mark.skipif(ctranslate2.get_cuda_device_count() > 0, reason="needs a machine with no GPU")
def test_cuda_without_a_gpu_is_an_error(word_model):
    with pytest.raises(HexaplaError, match="no CUDA GPU"):
        Translator(word_model, device="cuda")


def test_an_endless_stream_takes_bounded_memory(words, monkeypatch):
    monkeypatch.setattr(module, "_WINDOW_CHARACTERS", 8000)
    stream = words.translate(itertools.repeat("Moja tatu."), beam=1)
    tracemalloc.start()
    peaks = []
    for count in (500, 2500):
        assert set(itertools.islice(stream, count)) == {"One three."}
        peaks.append(tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_the_translate_command_loads_nothing_heavy(word_model):
    program = (
        "import sys, hexapla.cli\n"
        f"hexapla.cli.app(['translate', {str(word_model)!r}], standalone_mode=False)\n"
        "print(*{'torch', 'hexapla.config', 'rich', 'sockeye', 'snakemake'} & sys.modules.keys())"
    )
    result = subprocess.run(
        [sys.executable, "-c", program], input="Moja tatu.", capture_output=True, text=True
    )
    assert result.stdout == "One three.\n\n"
