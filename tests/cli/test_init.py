import subprocess

from hexapla.config.load import load_project
from tests.support.projects import toy_project
from tests.support.projects_on_disk import bible


def test_init_writes_a_config_that_check_accepts(hexapla, tmp_path):
    bible(tmp_path, "swh-okcv", "swh")
    bible(tmp_path, "web", "eng")
    options = {"cwd": tmp_path, "stdin": subprocess.DEVNULL}
    assert hexapla("init", "swh-okcv", "web", "-l", "web=eng", **options).returncode == 0
    checked = hexapla("check", "--output", "tables.txt", **options)
    assert checked.returncode == 0, checked.stderr
    assert "Corpus eng-swh" in checked.stdout and "bpe-8k" in checked.stdout
    assert "RUT | 85 | 85 | 85" in (tmp_path / "tables.txt").read_text(encoding="utf-8")
    refused = hexapla("check", "--output", "web/tables.txt", **options)
    assert "the project reads web" in refused.stderr
    left = {path.name for path in tmp_path.iterdir()}
    assert left == {"swh-okcv", "web", "config.yaml", "tables.txt"}


def test_check_finds_a_book_to_draft_that_the_source_lacks(hexapla, tmp_path):
    request = {"source": "bible", "target": "biblia", "books": ["JON", "MAL"]}
    toy_project(tmp_path, experiment={"directions": ["eng-swh"]}, drafts={"rest": request})
    checked = hexapla("check", cwd=tmp_path)
    assert checked.returncode == 1 and "has no verses of MAL." in checked.stderr


def test_init_overwrites_only_when_forced(hexapla, tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text("mine")
    assert "--force" in hexapla("init", cwd=tmp_path).stderr
    assert config.read_text() == "mine"
    hexapla("init", "--force", "--name", "first", cwd=tmp_path)
    assert load_project(config).name == "first"
    checked = hexapla("check", cwd=tmp_path)
    assert checked.returncode == 1 and "resources/swahili-bible" in checked.stderr
