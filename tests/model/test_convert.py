import os
import subprocess
import sys

import pytest

from hexapla.decode.translator import Translator
from hexapla.errors import HexaplaError
from hexapla.files import read_json
from hexapla.model.convert import convert_to_ctranslate2
from hexapla.train.sockeye_install import sockeye_folder
from tests.support.models import changed_copy
from tests.support.tiny_model import toy_pairs


@pytest.mark.parametrize(
    "name", ["word_model", "subword_model"], ids=["pre-norm, tied", "post-norm, untied"]
)
def test_sockeye_translate_gives_the_same_pieces_and_scores(name, request, environments):
    model = request.getfixturevalue(name)
    translator = Translator(model, threads=1)
    sources, targets = zip(*toy_pairs(30, seed=7), strict=True)
    ours = [best for [best] in translator.alternatives(sources, 1)]

    command = [sys.executable, "-m", "sockeye.translate", "--models", model, "--use-cpu"]
    command += ["--batch-size", "30", "--output-type", "translation_with_score", "--quiet"]
    output = subprocess.run(
        command,
        input="".join(" ".join(translator.pieces(line)) + "\n" for line in sources),
        env=os.environ | {"PYTHONPATH": str(sockeye_folder(environments))},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    costs, pieces = zip(*(line.split("\t") for line in output.splitlines()), strict=True)

    assert [" ".join(best.pieces) for best in ours] == list(pieces)
    assert [best.score for best in ours] == pytest.approx([-float(c) for c in costs], abs=0.04)
    assert sum(best.text == target for best, target in zip(ours, targets, strict=True)) >= 27


def test_the_decoder_scores_only_pieces_that_can_be_written(word_model):
    pieces = read_json(word_model / "ct2" / "target_vocabulary.json")
    assert "one" in pieces and "moja" not in pieces


def test_a_model_with_other_layers_is_refused(word_model, tmp_path):
    config = changed_copy(word_model, tmp_path) / "config"
    config.write_text(config.read_text().replace("act_type: relu", "act_type: gelu"))
    with pytest.raises(HexaplaError, match="act_type is gelu"):
        convert_to_ctranslate2(tmp_path)
