"""Gets a pinned file from the web or the Python index, or a commit from a repository."""

import glob
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Sequence
from http.client import HTTPException
from pathlib import Path

from filelock import FileLock

from hexapla.config.origin import Origin
from hexapla.errors import HexaplaError, error_in
from hexapla.files import file_sha256

_PATIENCE_SECONDS = 60


def download(origin: Origin, kept: Path) -> Path:
    """The file with the origin's checksum. It stays in `kept`, for any source that shares it."""
    checksum = str(origin.sha256).lower()
    address = str(origin.pypi or origin.url)
    # By checksum alone, a new address with the old checksum would give the old file.
    file = kept / hashlib.sha256(f"{address} {checksum}".encode()).hexdigest()
    with FileLock(file.with_suffix(".lock")):
        if file.exists() and file_sha256(file) == checksum:
            return file
        with tempfile.TemporaryDirectory(dir=kept) as scratch:
            get = _from_index if origin.pypi else _from_web
            arrived = get(address, Path(scratch))
            if (found := file_sha256(arrived)) != checksum:
                raise error_in(address, f"its sha256 is {found}, but the config has {checksum}.")
            arrived.replace(file)
    return file


def check_out(repository: str, commit: str, within: Sequence[str], folder: Path) -> None:
    """Puts the commit's files in `folder`: only those of `within`, if it names any."""
    if not shutil.which("git"):
        raise error_in(repository, "fetching this needs git, which is not installed.")
    location = str(Path(repository).resolve()) if Path(repository).exists() else repository

    def git(*arguments: str) -> None:
        # Line endings stay as committed, and none of the user's hooks run.
        settings = ["-c", "core.autocrlf=false", "-c", f"core.hooksPath={os.devnull}"]
        _run(["git", "-C", str(folder), *settings, *arguments], f"{repository} at {commit}")

    def attempt(*wanted: str) -> None:
        folder.mkdir()
        git("init", "--quiet")
        git("remote", "add", "--", "origin", location)
        if within:
            names = [name.strip("/") for name in within]
            patterns = {f"/{form}" for name in names for form in (name, glob.escape(name))}
            git("sparse-checkout", "set", "--no-cone", *patterns)
        git("fetch", "--quiet", "origin", *wanted)
        git("checkout", "--quiet", "--detach", commit, "--")

    try:
        attempt("--depth=1", "--filter=blob:none", commit)
    except HexaplaError:
        # Some servers give out only whole branches.
        shutil.rmtree(folder)
        attempt("--tags")
    shutil.rmtree(folder / ".git")


def _from_web(url: str, folder: Path) -> Path:
    file = folder / "download"
    try:
        request = urllib.request.Request(url.replace(" ", "%20"), headers={"User-Agent": "hexapla"})
        with urllib.request.urlopen(request, timeout=_PATIENCE_SECONDS) as reply:
            with file.open("wb") as output:
                shutil.copyfileobj(reply, output)
            if getattr(reply, "length", None):
                raise OSError("the connection closed early")
    except (OSError, HTTPException, ValueError) as error:
        raise error_in(url, f"cannot be downloaded: {error}.") from None
    return file


def _from_index(release: str, folder: Path) -> Path:
    """Through pip, so that the user's index settings hold. Only a wheel: building one runs code."""
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    options = ["--no-input", "--no-deps", "--only-binary=:all:", "--ignore-requires-python"]
    _run([*pip, *options, "--dest", str(folder), release], release)
    return next(folder.iterdir())


def _run(command: list[str], address: str) -> None:
    # Inside a git hook these would point git at the user's own repository.
    inherited = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    environment = {name: value for name, value in os.environ.items() if name not in inherited}
    result = subprocess.run(
        command,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=environment | {"GIT_TERMINAL_PROMPT": "0"},
    )
    if result.returncode:
        lines = result.stderr.strip().splitlines()
        causes = [line for line in lines if line.lower().startswith(("fatal:", "error:"))]
        raise error_in(address, f"cannot be fetched. {' '.join(causes[:2] or lines[-1:])}")
