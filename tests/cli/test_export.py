import shutil
import zipfile

from hexapla.decode.translator import Translator
from hexapla.evaluate.scores import read_scores
from hexapla.files import read_json, read_lines
from hexapla.model.manifest import read_manifest
from hexapla.report.model_card import model_card
from tests.support.models import changed_copy, results_around
from tests.support.tiny_model import toy_pairs


def test_an_export_has_a_card_and_translates_alike_with_no_results(hexapla, word_model, tmp_path):
    bible = {"kind": "bible", "language": "swh", "path": ".", "credit": "A | <Society>"}
    layout, best = results_around(word_model, tmp_path, sources={"swh": bible})
    lines = [source for source, _ in toy_pairs(40, seed=9)] + ["Moja € Zoë.", ""]
    scored = list(Translator(layout.model(best)).translate(lines))
    chrf = read_scores(layout.scores(best))["sets"]["test"]["chrf"]
    corpus = list(read_lines(layout.sentences(best.direction, "train", "eng")))

    assert hexapla("export", layout.root, cwd=tmp_path).returncode == 0
    shutil.rmtree(layout.root)
    exported = tmp_path / "swh-eng.hexapla"
    assert (
        hexapla("translate", exported, input="\n".join(lines) + "\n").stdout.splitlines() == scored
    )

    card = zipfile.ZipFile(exported).read("README.md").decode()
    for fact in (
        str(best),
        "CC0",
        r"not stated | A \| \<Society\>",
        f"| {chrf:.1f} |",
        "## Limits",
    ):
        assert fact in card
    assert not any(line.encode() in exported.read_bytes() for line in corpus)

    refused = hexapla("export", word_model, cwd=tmp_path)
    assert refused.returncode == 1 and "--force" in refused.stderr
    assert hexapla("export", exported, "-o", "copy", cwd=tmp_path).returncode == 0
    assert (tmp_path / "copy").read_bytes() == exported.read_bytes()


def test_a_card_says_when_the_data_is_not_known(word_model):
    assert "Not known" in model_card(word_model)


def test_a_final_models_card_has_its_data_and_its_conditions_scores(word_model, tmp_path):
    layout, best = results_around(word_model, tmp_path)
    [part] = read_json(layout.mix_notes(best))["parts"]
    record = {"final_model_of": str(best), "pairs": part["pairs"] + 70, "left_out": 2}
    training = read_manifest(word_model).training | record
    card = model_card(changed_copy(word_model, layout.final_model("swh-eng"), training=training))
    chrf = read_scores(layout.scores(best))["sets"]["test"]["chrf"]
    for fact in (
        str(best),
        f"| parallel | {part['pairs']:,} |",
        "| added for the final model | 72 |",
        "CC0",
        "no scores of its own",
        f"| {chrf:.1f} |",
    ):
        assert fact in card


def test_a_model_whose_mix_has_left_the_config_still_has_a_card(word_model, tmp_path):
    layout, best = results_around(word_model, tmp_path)
    earlier = best._replace(data="forgotten")
    card = model_card(changed_copy(word_model, layout.model(earlier)))
    assert f"`{earlier}` of the project stand-in." in card and "CC0" in card


def test_the_languages_asked_for_become_the_default_of_an_export(hexapla, word_model, tmp_path):
    model = changed_copy(word_model, tmp_path / "model", directions=["eng-swh", "swh-eng"])
    assert hexapla("export", model, "--to", "swh", cwd=tmp_path).returncode == 0
    exported = tmp_path / "eng-swh.hexapla"
    assert str(Translator(exported).direction()) == "eng-swh"
    title = zipfile.ZipFile(exported).read("README.md").decode().splitlines()[0]
    assert title.startswith("# English →")
    assert read_manifest(model).direction == "swh-eng"
