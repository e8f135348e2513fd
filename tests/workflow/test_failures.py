"""Failed conditions, and runs of chosen ones."""

from hexapla.files import file_sha256
from hexapla.model.manifest import read_manifest
from tests.support.projects import condition, editing, planned_jobs, states, toy_layout


def test_a_diverged_condition_is_named_and_costs_nothing_else(finished, hexapla):
    layout = toy_layout(finished)
    old_model = file_sha256(layout.model(condition()) / "params.best")
    with editing(finished) as config:
        config["recipes"]["sound"] = dict(config["recipes"]["tiny"])
        config["recipes"]["tiny"] |= {"learning_rate": 1e4, "warmup": 0}
        entry = config["experiments"][0] | {"data": ["base"], "recipes": ["tiny", "sound"]}
        config["experiments"] = [entry]
    run = hexapla("run", "--cores", "1", "--retries", "2", cwd=finished)

    assert run.returncode == 1
    assert "CalledProcessError" not in run.stderr
    assert "Trying to restart" not in run.stderr
    assert "This model was trained before" in run.stderr
    failed, cause, log, stopped = run.stderr.partition("\nFailed: ")[2].splitlines()
    assert failed == f"train {condition()}/step0"
    assert cause.startswith("  Cause: Training diverged")
    assert "Training diverged" in (finished / log.removeprefix("  Log: ")).read_text()
    assert stopped == f"  Conditions stopped: {condition()}"
    assert states(finished) == ["failed", "done"]
    assert "Cause: Training diverged" in hexapla("status", cwd=finished).stdout

    # The old model stays, but its scores never pass for those of the new settings.
    assert file_sha256(layout.model(condition()) / "params.best") == old_model
    assert str(condition()) not in layout.score_table.read_text()
    assert str(condition(recipe="sound")) in layout.score_table.read_text()
    assert planned_jobs(finished)["train"] == 1


def test_asking_for_too_much_text_fails_first_and_redoes_nothing(finished, hexapla):
    with editing(finished) as config:
        config["experiments"][0]["data"].append("wbw-4x")
    run = hexapla("run", "--only", "*/wbw-4x", "--until", "supplies", cwd=finished)
    assert "Add text, or ask for less" in run.stderr.partition("Failed: supplies")[2]
    assert planned_jobs(finished)["supplies"] == 1
    assert planned_jobs(finished)["train"] == 1

    with editing(finished) as config:
        config["experiments"][0]["data"].pop()
    assert states(finished) == ["done", "done"]
    assert planned_jobs(finished) == {"report": 1, "all": 1}


def test_only_runs_the_chosen_conditions_and_forcing_trains_them_anew(finished, hexapla):
    layout = toy_layout(finished)
    before = {data: read_manifest(layout.model(condition(data))) for data in ("base", "w2w")}
    with editing(finished) as config:
        config["recipes"]["tiny"]["beam"] = 1
    planned = hexapla("run", "--only", "*/w2w", "-n", cwd=finished).stdout
    assert "rule translate" in planned
    assert "rule train" not in planned
    assert str(condition()) not in planned

    run = hexapla("run", "--only", "*/w2w", "--force", "--cores", "1", cwd=finished)
    assert run.returncode == 0, run.stderr
    assert "Trained for 80 updates" in run.stderr
    assert read_manifest(layout.model(condition())) == before["base"]
    assert read_manifest(layout.model(condition("w2w"))).training != before["w2w"].training
    assert states(finished) == ["waiting", "done"]
    assert str(condition()) not in run.stdout
    assert planned_jobs(finished) == {"model": 1, "translate": 1, "score": 1, "report": 1, "all": 1}


def test_a_pattern_that_matches_nothing_is_refused(finished, hexapla):
    run = hexapla("run", "--only", "swh-eng/syl/*", cwd=finished)
    assert run.returncode == 1
    assert "no condition matches 'swh-eng/syl/*'" in run.stderr
