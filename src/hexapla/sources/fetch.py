"""Fills a source's path from its address, all at once or not at all."""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from hexapla.config.origin import Origin
from hexapla.errors import error_in, suggestion
from hexapla.sources.archives import is_archive, unpack
from hexapla.sources.downloads import check_out, download
from hexapla.sources.receipts import (
    downloads_beside,
    is_as_fetched,
    is_from,
    receipt_of,
    write_receipt,
)

logger = logging.getLogger(__name__)


def fetch(origin: Origin) -> None:
    """Fills a path that is absent or from another address. Jobs for one path take turns."""
    path = origin.path
    if not origin.can_be_fetched:
        if path.exists():
            return
        raise error_in(path, "there is no such file or folder, and no url, git or pypi to fill it.")
    if path.exists() and not receipt_of(path).exists():
        logger.warning(
            f"{path} was not fetched by Hexapla, so it is used as it is, whatever the config's "
            "address. Move it away to fetch that."
        )
        return
    if path.exists() and is_from(origin):
        return
    kept = downloads_beside(path)
    kept.mkdir(parents=True, exist_ok=True)
    with FileLock(kept / f"{path.name}.lock"):
        if path.exists() and is_from(origin):
            return
        # Whatever a killed job left is this path's, and nobody's now.
        scratch = kept / f"{path.name}.partial"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        try:
            fetched = _obtain(origin, kept, scratch)
            _vacate(path, scratch)
            write_receipt(origin, fetched)
            fetched.rename(path)
        finally:
            shutil.rmtree(scratch)


def _vacate(path: Path, scratch: Path) -> None:
    """Moves an earlier download into `scratch`, unless anything in it is the user's."""
    if not (path.exists() or path.is_symlink()):
        return
    if not (receipt_of(path).exists() and is_as_fetched(path)):
        raise error_in(
            path,
            "this is not from the config's address, and cannot be replaced: it is not as Hexapla "
            "fetched it. Move it away, or give another `path`.",
        )
    path.rename(scratch / "earlier")


def _obtain(origin: Origin, kept: Path, scratch: Path) -> Path:
    """The finished file or folder, in `scratch`."""
    tree, result = scratch / "tree", scratch / "result"
    address = origin.url or origin.pypi or f"{origin.git} at {origin.commit}"
    if origin.git and origin.commit:
        check_out(origin.git, origin.commit, origin.within, tree)
    else:
        file = download(origin, kept)
        is_wanted_packed = origin.path.suffix.lower() in (".zip", ".xlsx")
        if not origin.within and (is_wanted_packed or not is_archive(file)):
            return Path(shutil.copyfile(file, result))
        unpack(file, tree, address)
    _take(tree.resolve(), origin.within, result, address)
    return result


def _take(tree: Path, within: Sequence[str], result: Path, address: str) -> None:
    names = [name.strip("/") for name in within] or [""]
    if len(names) == 1 and (tree / names[0]).exists():
        _copy(tree / names[0], result, tree, address)
        return
    result.mkdir()
    for found in sorted({path for name in names for path in _matches(tree, name, address)}):
        if (result / found.name).exists():
            raise error_in(address, f"`within` matches two things that are called {found.name}.")
        _copy(found, result / found.name, tree, address)


def _matches(tree: Path, name: str, address: str) -> list[Path]:
    found = [tree / name] if (tree / name).exists() else list(tree.glob(name))
    if not found:
        present = [path.relative_to(tree).as_posix() for path in tree.rglob("*")]
        hint = f" {suggestion(name, present)}" if 0 < len(present) <= 200 else ""
        raise error_in(address, f"there is no '{name}' in it.{hint}")
    return found


def _copy(source: Path, target: Path, tree: Path, address: str) -> None:
    """Links are replaced by the files that they point to, which must be in the download."""
    if source.is_dir() and source.resolve() == source:
        target.mkdir()
        for child in source.iterdir():
            _copy(child, target / child.name, tree, address)
    elif source.is_file() and source.resolve().is_relative_to(tree):
        shutil.copyfile(source, target)
    else:
        cause = f"{source.relative_to(tree)} is a link, and not to a file that was fetched."
        raise error_in(address, cause)
