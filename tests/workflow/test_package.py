import os
import subprocess
import sys

from hexapla.files import read_json
from tests.support.projects import ROOT, toy_project


def test_a_wheel_runs_the_workflow_outside_the_checkout(tmp_path, environments):
    site, folder = tmp_path / "site", tmp_path / "project"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, ROOT]
    subprocess.run(install, check=True, capture_output=True)
    toy_project(folder, environments, experiment={"segmentations": ["syl"]})

    command = [sys.executable, site / "bin" / "hexapla", "run", "--cores", "1"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)

    assert result.returncode == 0, result.stderr
    assert str(site / "hexapla" / "bundled") in "".join(
        log.read_text() for log in (folder / ".snakemake" / "log").iterdir()
    )
    scores = read_json(folder / "results/toy/swh-eng/syl/base/tiny/seed1/scores.json")
    assert scores["sets"]["test"]["chrf"] > 60
    assert (folder / "results/toy/report.html").exists()
