import dataclasses
import shutil

import pytest

from hexapla.errors import HexaplaError
from hexapla.files import read_json, read_lines, write_json, write_lines
from hexapla.segment.segmenter import Segmenter
from hexapla.train.job import Machine
from hexapla.train.reference.engine import train
from hexapla.train.reference.tool import Tool
from tests.support.mxnet import require_mxnet
from tests.support.reference import shrunk
from tests.support.tiny_model import toy_job, toy_pairs


@pytest.fixture(scope="module")
def machine(environments):
    require_mxnet(environments)
    return Machine(environments, threads=1, device="cpu")


def run(job, machine, folder):
    (folder / "checkpoints").mkdir(exist_ok=True)
    return train(job, machine, folder / "checkpoints", folder / "model")


def toy(folder, base="wdowiak", **changes):
    return toy_job(folder, **shrunk(base, "sockeye-mxnet", clip_norm=None, **changes))


@pytest.fixture(scope="module", params=["wdowiak", "liu"])
def trained(request, machine, tmp_path_factory):
    """Normalised before each sublayer and tied, or after it and untied."""
    folder = tmp_path_factory.mktemp(request.param)
    job = toy(folder, request.param, updates=300)
    return folder, job, run(job, machine, folder)


def translate(engine, model, machine, folder):
    arguments = ["-m", model, "-i", "input", "-o", "output", "--use-cpu", "--batch-size=30"]
    arguments.append("--output-type=translation_with_score")
    list(Tool.of(engine, machine).run("sockeye.translate", arguments, folder))
    rows = [line.split("\t") for line in read_lines(folder / "output")]
    return [text for _, text in rows], [float(score) for score, _ in rows]


def test_the_converted_model_translates_as_sockeye_2_does(trained, machine):
    folder, job, _ = trained
    segmenter = Segmenter.load(job.segmenter)
    sources, targets = zip(*toy_pairs(30, seed=7), strict=True)
    write_lines(folder / "input", (" ".join(segmenter.segment(text, "swh")) for text in sources))
    texts, scores = translate("sockeye-mxnet", "checkpoints/sockeye", machine, folder)
    converted_texts, converted_scores = translate("sockeye", "model", machine, folder)
    assert converted_texts == texts
    assert converted_scores == pytest.approx(scores, abs=2e-3)
    natural = [segmenter.undo(text.split(), "eng") for text in texts]
    assert sum(map(str.__eq__, natural, targets)) >= 24
    assert str(machine.environments) not in (folder / "model/config").read_text()


def test_a_child_starts_from_its_parent(trained, machine, tmp_path):
    folder, _, parent = trained
    job = dataclasses.replace(toy(tmp_path, updates=1), parent=folder / "model")
    best = min(point["dev_loss"] for point in parent.curve)
    assert run(job, machine, tmp_path).curve[0]["dev_loss"] == pytest.approx(best, abs=0.05)


def test_it_starts_afresh_from_a_damaged_checkpoint(machine, tmp_path, caplog):
    job = toy(tmp_path, updates=20)
    first = run(job, machine, tmp_path)
    shutil.rmtree(tmp_path / "model")
    progress = tmp_path / "checkpoints/progress.json"
    write_json(progress, read_json(progress) | {"best": None})
    (tmp_path / "checkpoints/sockeye/params.00001").write_bytes(b"cut short")
    second = run(job, machine, tmp_path)
    assert "starts afresh" in caplog.text
    assert [point["dev_loss"] for point in second.curve] == [first.curve[0]["dev_loss"]]


@pytest.mark.parametrize("rate", [1, 100], ids=["it reports success", "it overflows"])
def test_a_training_that_sockeye_gives_up_on_is_an_error(machine, tmp_path, rate):
    job = toy(tmp_path, learning_rate=rate, warmup=0, checkpoint_updates=2)
    with pytest.raises(HexaplaError, match=r"gave up.*Lower the recipe's learning_rate"):
        run(job, machine, tmp_path)
    assert not (tmp_path / "model").exists()
