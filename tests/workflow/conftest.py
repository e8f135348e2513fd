import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.projects import toy_project, write_config


@pytest.fixture(scope="session")
def first_run(tmp_path_factory, environments):
    """One real run of two conditions, in a folder with an awkward name, by a Python in another."""
    top = tmp_path_factory.mktemp("first_run")
    folder, prefix = top / "Kiswahili (jaribio) – ñandú", top / "my envs" / "hexapla"
    prefix.parent.mkdir()
    prefix.symlink_to(sys.prefix)
    config = toy_project(folder, environments, experiment={"data": ["base", "w2w"]})
    config["recipes"]["tiny"] |= {"updates": 80, "beam": 2}
    write_config(folder, config)
    python = prefix / Path(sys.executable).relative_to(sys.prefix)
    command = [python, Path(sys.executable).with_name("hexapla"), "run", "--cores", "2"]
    run = subprocess.run(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PATH": os.defpath},
    )
    assert run.returncode == 0, run.stdout
    return folder, run.stdout


@pytest.fixture
def finished(first_run, tmp_path):
    """A copy of the first run's project, moved to another awkward path."""
    return Path(shutil.copytree(first_run[0], tmp_path / "nakala ya Zoë", symlinks=True))
