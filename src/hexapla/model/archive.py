"""A model as one file: a zip of its folder, with a model card and nothing from its corpus."""

import json
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hexapla.direction import Direction
from hexapla.errors import HexaplaError, error_in
from hexapla.files import read_json, replacing
from hexapla.model.conversion import CONVERSION
from hexapla.model.manifest import GLOSSARY, MANIFEST, SEGMENTER
from hexapla.sources.reading import DAMAGE

SUFFIX = ".hexapla"
CARD = "README.md"

_SOCKEYE_FILES = ("config", "version", "params.best", "vocab.src.0.json", "vocab.trg.0.json")
_MOST_BYTES = 4 * 2**30


def write_archive(folder: Path, card: str, archive: Path, default: Direction | None = None) -> None:
    """Packs only the files named here: a trainer may leave samples of its text beside them."""
    manifest = read_json(folder / MANIFEST) | ({"direction": str(default)} if default else {})
    paths = [folder / name for name in (SEGMENTER, *_SOCKEYE_FILES)]
    paths += [*folder.glob(GLOSSARY), *sorted((folder / CONVERSION).iterdir())]
    with replacing(archive) as scratch, zipfile.ZipFile(scratch, "w") as packed:
        # A ZipInfo of our own has a fixed date, so that one model always gives the same bytes.
        packed.writestr(zipfile.ZipInfo(CARD), card)
        packed.writestr(zipfile.ZipInfo(MANIFEST), json.dumps(manifest, indent=1))
        for path in paths:
            name = path.relative_to(folder).as_posix()
            packed.writestr(zipfile.ZipInfo(name), path.read_bytes())


@contextmanager
def model_folder(model: Path) -> Iterator[Path]:
    """The model as a folder: itself, or an exported model unpacked for the length of the block."""
    if model.is_dir():
        yield model
        return
    if not model.exists():
        raise error_in(model, "there is no such model.")
    with tempfile.TemporaryDirectory() as scratch:
        _unpack(model, scratch)
        try:
            yield Path(scratch)
        except HexaplaError as error:
            # Name the file that the user knows, not the scratch folder.
            raise HexaplaError(str(error).replace(scratch, str(model))) from None


def _unpack(archive: Path, folder: str) -> None:
    try:
        with zipfile.ZipFile(archive) as packed:
            if sum(member.file_size for member in packed.infolist()) > _MOST_BYTES:
                raise error_in(archive, "a model may unpack to at most 4 GB.")
            packed.extractall(folder)
    except (*DAMAGE, RuntimeError, ValueError) as error:
        raise error_in(
            archive, f"this is not an exported model, or it is damaged ({error})."
        ) from None
