"""What was fetched into a path: from where, and which files. Only those may be replaced."""

from pathlib import Path
from typing import Any

from hexapla.config.origin import Origin
from hexapla.errors import error_in
from hexapla.files import file_sha256, read_json, write_json

FORMAT = 1


def downloads_beside(path: Path) -> Path:
    """The folder for downloads and receipts, which is hidden from the readers."""
    return path.parent / ".downloads"


def receipt_of(path: Path) -> Path:
    return downloads_beside(path) / f"{path.name}.json"


def write_receipt(origin: Origin, fetched: Path) -> None:
    """`fetched` is about to become the origin's path."""
    receipt = {"format": FORMAT, "origin": _address(origin), "files": _inventory(fetched)}
    write_json(receipt_of(origin.path), receipt)


def is_from(origin: Origin) -> bool:
    """Whether the receipt of the origin's path is for the address that it has now."""
    return _read_receipt(origin.path)["origin"] == _address(origin)


def is_as_fetched(path: Path) -> bool:
    return _read_receipt(path)["files"] == _inventory(path)


def _read_receipt(path: Path) -> dict[str, Any]:
    try:
        receipt = read_json(receipt_of(path))
    except ValueError:
        receipt = None
    if not isinstance(receipt, dict) or receipt.get("format") != FORMAT:
        cause = f"this is not a receipt of format {FORMAT}. Move {path} away to fetch it again."
        raise error_in(receipt_of(path), cause)
    return receipt


def _address(origin: Origin) -> dict[str, Any]:
    address = origin.model_dump(include=set(Origin.model_fields) - {"path"})
    return {key: value for key, value in address.items() if value}


def _inventory(path: Path) -> dict[str, str]:
    """Hidden files count too, and a link is never taken for what it points to."""
    return {
        found.relative_to(path).as_posix(): (
            "link" if found.is_symlink() else file_sha256(found) if found.is_file() else "folder"
        )
        for found in (path, *sorted(path.rglob("*")))
    }
