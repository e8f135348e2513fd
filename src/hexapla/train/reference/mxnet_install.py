"""Sockeye 2 on MXNet, in a Python 3.9 environment of its own."""

import logging
import platform
import shutil
import subprocess
from pathlib import Path

import yaml
from filelock import FileLock

from hexapla.errors import HexaplaError
from hexapla.files import write_text

logger = logging.getLogger(__name__)

_BUILDERS = ("micromamba", "mamba", "conda")
_PLATFORMS_WITH_A_WHEEL = {("Linux", "x86_64"), ("Darwin", "x86_64")}


def mxnet_folder(environments: Path) -> Path:
    return environments / "sockeye-mxnet"


def mxnet_python(environments: Path) -> Path:
    return mxnet_folder(environments).resolve() / "bin" / "python"


def mxnet_obstacle() -> str | None:
    """Why this machine cannot build the environment, if it cannot."""
    if (platform.system(), platform.machine()) not in _PLATFORMS_WITH_A_WHEEL:
        return (
            f"MXNet 1.8 has no wheel for {platform.system()} on {platform.machine()}. "
            "Use engine: sockeye, which trains the same model on PyTorch."
        )
    if not _builder():
        return (
            "engine: sockeye-mxnet needs micromamba, mamba or conda on the PATH, to install "
            "Python 3.9. Install one of them, or use engine: sockeye."
        )
    return None


def install_mxnet(specification: Path, environments: Path) -> None:
    """Builds the environment, unless it was built from this very specification."""
    target = mxnet_folder(environments).resolve()
    # A conda environment cannot be moved into place, so its last file marks it as complete.
    built_from = target / "built-from.yaml"
    wanted = specification.read_text(encoding="utf-8")
    environments.mkdir(parents=True, exist_ok=True)
    with FileLock(mxnet_folder(environments).with_suffix(".lock")):
        if built_from.exists() and built_from.read_text(encoding="utf-8") == wanted:
            return
        if obstacle := mxnet_obstacle():
            raise HexaplaError(obstacle)
        logger.info("Building the MXNet environment in %s", target)
        shutil.rmtree(target, ignore_errors=True)
        for command in _commands(yaml.safe_load(wanted), target, mxnet_python(environments)):
            result = subprocess.run(command, capture_output=True, text=True)
            if result.returncode:
                raise HexaplaError(
                    f"{specification}: the environment could not be built.\n"
                    f"{' '.join(command)}\n{result.stderr}"
                )
        write_text(built_from, wanted)


def _builder() -> str | None:
    return next(filter(None, map(shutil.which, _BUILDERS)), None)


def _commands(specification: dict, target: Path, python: Path) -> list[list[str]]:
    # The three builders read environment files differently, but agree on plain `create`.
    *packages, from_pip = specification["dependencies"]
    channels = [f"--channel={channel}" for channel in specification["channels"]]
    create = [str(_builder()), "create", "--yes", "--quiet", "--prefix", str(target)]
    return [
        [*create, "--override-channels", *channels, *packages],
        [str(python), "-I", "-m", "pip", "install", "--no-deps", *from_pip["pip"]],
    ]
