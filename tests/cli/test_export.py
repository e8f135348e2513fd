import shutil
import zipfile

from hexapla.decode.translator import Translator
from hexapla.evaluate.scores import read_scores
from hexapla.files import read_lines
from hexapla.report.model_card import model_card
from tests.support.models import results_around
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
