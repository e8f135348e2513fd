import json
import zipfile

import pytest

from hexapla.decode.translator import Translator
from hexapla.errors import HexaplaError
from hexapla.model import archive
from hexapla.model.archive import write_archive
from tests.support.models import changed_copy

NEEDED = [
    "hexapla.json",
    "segmenter.json",
    "ct2/model.bin",
    "ct2/config.json",
    "ct2/source_vocabulary.json",
    "ct2/conversion.json",
]


@pytest.fixture
def folder(word_model, tmp_path):
    return changed_copy(word_model, tmp_path / "model")


def packed(folder):
    write_archive(folder, "A card.", folder.with_suffix(".hexapla"))
    return folder.with_suffix(".hexapla")


def test_an_export_translates_and_holds_no_stray_text(folder):
    (folder / "decode.source").write_text("Held-out text that a trainer left.")
    content = packed(folder).read_bytes()
    assert b"Held-out" not in content
    assert packed(folder).read_bytes() == content
    assert list(Translator(packed(folder)).translate(["Moja tatu."])) == ["One three."]


def test_loading_never_opens_the_pickled_weights(folder):
    (folder / "params.best").write_bytes(b"not a pickle")
    assert list(Translator(packed(folder)).translate(["Moja tatu."])) == ["One three."]


@pytest.mark.parametrize("name", NEEDED)
@pytest.mark.parametrize("damage", ["missing", "halved", "another value"])
def test_a_damaged_folder_is_named(folder, name, damage):
    file = folder / name
    if damage == "missing":
        file.unlink()
    else:
        file.write_bytes(
            file.read_bytes()[: file.stat().st_size // 2] if damage == "halved" else b"[]"
        )
    with pytest.raises(HexaplaError, match=str(folder)):
        Translator(folder)


def test_a_changed_or_cut_export_is_refused(folder):
    file = packed(folder)
    content = file.read_bytes()
    middle = len(content) - 5000
    flipped = content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]
    for damaged in (content[:middle], flipped, b""):
        file.write_bytes(damaged)
        with pytest.raises(HexaplaError, match=r"model\.hexapla: .* damaged"):
            Translator(file)


def test_a_newer_format_asks_for_an_upgrade_under_the_files_own_name(folder):
    (folder / "hexapla.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(HexaplaError, match=r"model\.hexapla: the model is in format 2.*Upgrade"):
        Translator(packed(folder))


def test_other_files_are_not_models(tmp_path):
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as other:
        other.writestr("photo.jpg", "")
    for name, cause in (("photos.zip", "not a model"), ("", "not a model"), ("x", "no such model")):
        with pytest.raises(HexaplaError, match=cause):
            Translator(tmp_path / name)


def test_an_export_past_the_limit_is_refused_before_unpacking(folder, monkeypatch):
    monkeypatch.setattr(archive, "_MOST_BYTES", 1000)
    with pytest.raises(HexaplaError, match="at most"):
        Translator(packed(folder))
