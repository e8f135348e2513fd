"""Awkward folders, two runs in one folder, and what the terminal shows."""

import re

from filelock import FileLock

from hexapla.layout import RUN_LOCK
from tests.support.projects import ROOT, editing, snakemake, states, toy_layout


def test_a_project_and_a_python_in_paths_with_spaces_and_accents_work(first_run):
    folder, _ = first_run
    assert states(folder) == ["done", "done"]
    assert toy_layout(folder).report.exists()


def test_the_terminal_shows_progress_and_scores_alone(first_run):
    progress, _, table = first_run[1].partition("\nCondition ")
    lines = progress.splitlines()
    assert all(re.match(r"Step \d+ of \d+ done: \w|\[\w+ ", line) for line in lines), progress
    assert re.fullmatch(r"Step (\d+) of \1 done: report", lines[-1])
    assert "swh-eng/tok/w2w/tiny/seed1" in table


def test_a_run_with_nothing_to_do_shows_the_scores(finished, hexapla):
    again = hexapla("run", cwd=finished)
    assert (again.returncode, again.stderr) == (0, "Everything is up to date.\n")
    assert "swh-eng/tok/w2w/tiny/seed1" in again.stdout


def test_a_second_run_in_a_folder_changes_nothing(finished, hexapla):
    def contents():
        files = filter(lambda path: path.is_file(), toy_layout(finished).root.rglob("*"))
        return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in files}

    with editing(finished) as config:
        config["recipes"]["tiny"]["updates"] = 81
    (finished / "words.tsv").write_text("swh\teng\nmia\thundred\n")
    before = contents()
    with FileLock(finished / RUN_LOCK):
        second = hexapla("run", cwd=finished)
    assert second.returncode == 1
    assert second.stderr.startswith("Error: another run is at work in")
    assert contents() == before


def test_snakemakes_own_report_holds_the_results(finished):
    snakemake(finished, "--report", "workflow.html")
    page = (finished / "workflow.html").read_text()
    assert "scores.tsv" in page
    assert "report.html" in page


def test_only_a_folder_without_a_config_is_given_the_quick_start(tmp_path, hexapla):
    (tmp_path / "mine.yml").touch()
    assert hexapla("run", "-n", cwd=tmp_path).returncode == 1
    assert not (tmp_path / "config.yaml").exists()

    (tmp_path / "mine.yml").unlink()
    run = hexapla("run", "-n", cwd=tmp_path)
    assert "the quick start is now config.yaml" in run.stderr
    assert "rule train" in run.stdout
    assert (tmp_path / "config.yaml").read_text() == (ROOT / "config.yaml").read_text()
