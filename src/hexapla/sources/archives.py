"""Unpacks zips, wheels and tar files, and nothing of them outside the given folder."""

import tarfile
import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from hexapla.errors import error_in
from hexapla.sources.reading import DAMAGE

MAX_UNPACKED_BYTES = 20 * 2**30


def is_archive(file: Path) -> bool:
    return zipfile.is_zipfile(file) or tarfile.is_tarfile(file)


def unpack(file: Path, folder: Path, address: str) -> None:
    """`address` names the archive in messages."""
    if not is_archive(file):
        raise error_in(address, "this is not a zip or tar file, so `within` cannot apply.")
    folder.mkdir()
    try:
        # A tar file that holds a zip passes for a zip too.
        if tarfile.is_tarfile(file):
            with tarfile.open(file) as tar:
                _check(((member.name, member.size) for member in tar), address)
                tar.extractall(folder, filter="data")
        else:
            with zipfile.ZipFile(file) as archive:
                _check(((item.filename, item.file_size) for item in archive.infolist()), address)
                archive.extractall(folder)
    except (*DAMAGE, tarfile.TarError, RuntimeError) as error:
        raise error_in(address, f"cannot be unpacked: {error}.") from None


def _check(members: Iterable[tuple[str, int]], address: str) -> None:
    total = 0
    for name, size in members:
        if name.startswith("/") or ".." in PurePosixPath(name).parts:
            raise error_in(address, f"'{name}' would be unpacked outside its folder.")
        total += size
        if total > MAX_UNPACKED_BYTES:
            raise error_in(address, f"it unpacks to over {MAX_UNPACKED_BYTES // 2**30} GB.")
