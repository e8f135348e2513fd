import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

from hexapla.train.sockeye_install import install_sockeye, use_sockeye

ROOT = Path(__file__).parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    """Gives the folder of one kind of real data, such as "bibles", or skips the test."""
    archives = Path(os.environ.get("HEXAPLA_CORPORA", ROOT.parent / "shared" / "data"))
    unpacked = tmp_path_factory.mktemp("corpora")

    def unpack(kind):
        archive = archives / f"{kind}.tar.xz"
        if not archive.exists():
            pytest.skip(f"needs the real corpora: {archive.name} is not in HEXAPLA_CORPORA")
        if not (unpacked / kind).exists():
            with tarfile.open(archive) as file:
                file.extractall(unpacked, filter="data")
        return unpacked / kind

    return unpack


@pytest.fixture(scope="session")
def environments():
    """The workflow's folder of environments, with Sockeye 3 installed and importable."""
    folder = ROOT / ".hexapla" / "envs"
    install_sockeye(ROOT / "envs" / "sockeye.txt", folder)
    use_sockeye(folder)
    return folder


@pytest.fixture(scope="session")
def hexapla():
    """Runs the installed command, as a user would."""

    def run(*arguments, **options):
        command = [Path(sys.executable).with_name("hexapla"), *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run
