"""A list of a source's files and their checksums, which stands for the source in the workflow.

Snakemake sees no change inside a folder, and takes any newer time stamp on a large file for one.
"""

import os
from pathlib import Path
from typing import Any

from hexapla.files import file_sha256, read_json, write_json
from hexapla.sources.reading import files_under
from hexapla.sources.receipts import receipt_of

Checksums = dict[str, dict[str, Any]]


def write_checksums(source: Path, record: Path) -> None:
    write_json(record, _checksums(source, {}))


def refresh_checksums(source: Path, record: Path) -> None:
    """Brings an existing record up to date. It becomes newer only if some content has changed."""
    if not record.exists():
        return
    if not source.exists() or _is_fetched_since(source, record):
        record.unlink()
        return
    known, written = read_json(record), record.stat()
    current = _checksums(source, known)
    if current != known:
        write_json(record, current)
        if _contents(current) == _contents(known):
            os.utime(record, ns=(written.st_atime_ns, written.st_mtime_ns))


def has_changed(source: Path, record: Path) -> bool:
    """Whether a source that is at hand differs from its record."""
    if not (record.exists() and source.exists()):
        return False
    known = read_json(record)
    return _contents(_checksums(source, known)) != _contents(known)


def _is_fetched_since(source: Path, record: Path) -> bool:
    """Another config may have filled the path from its own address."""
    receipt = receipt_of(source)
    return receipt.exists() and receipt.stat().st_mtime_ns > record.stat().st_mtime_ns


def _checksums(source: Path, known: Checksums) -> Checksums:
    found = {}
    for path in sorted({file.path for file in files_under(source)}):
        name = path.name if path == source else path.relative_to(source).as_posix()
        status = path.stat()
        stamp = {"size": status.st_size, "mtime_ns": status.st_mtime_ns}
        unchanged = stamp.items() <= known.get(name, {}).items()
        found[name] = known[name] if unchanged else {"sha256": file_sha256(path), **stamp}
    return found


def _contents(checksums: Checksums) -> dict[str, str]:
    return {name: facts["sha256"] for name, facts in checksums.items()}
