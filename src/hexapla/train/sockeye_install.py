"""Sockeye 3, installed beside the workflow without its stale dependencies."""

import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from hexapla.errors import HexaplaError


def sockeye_folder(environments: Path) -> Path:
    return environments / "sockeye"


def install_sockeye(requirements: Path, environments: Path) -> None:
    """Installs the pinned wheel, unless it is there."""
    target = sockeye_folder(environments)
    environments.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if target.exists():
            return
        with tempfile.TemporaryDirectory(dir=environments) as scratch:
            staged = Path(scratch) / target.name
            command = [sys.executable, "-m", "pip", "install", "--no-deps", "--require-hashes"]
            command += ["--target", str(staged), "--requirement", str(requirements)]
            result = subprocess.run(command, capture_output=True, text=True)
            if result.returncode:
                raise HexaplaError(f"pip could not install {requirements}:\n{result.stderr}")
            staged.rename(target)


def use_sockeye(environments: Path) -> None:
    """Makes `import sockeye` work in this process."""
    folder = str(sockeye_folder(environments).resolve())
    if folder not in sys.path:
        sys.path.append(folder)
