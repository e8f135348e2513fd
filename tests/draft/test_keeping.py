from hexapla.draft.keeping import write_keeping_edits


def contents(folder):
    return {path.name: path.read_text() for path in folder.glob("*.usfm")}


def test_only_an_untouched_draft_is_replaced(tmp_path):
    path = tmp_path / "RUT.usfm"
    write_keeping_edits(path, "first")
    write_keeping_edits(path, "second")
    assert contents(tmp_path) == {"RUT.usfm": "second"}
    path.write_text("edited")
    write_keeping_edits(path, "second")
    assert contents(tmp_path) == {"RUT.usfm": "edited"}
    write_keeping_edits(path, "third").write_text("edited too")
    write_keeping_edits(path, "fourth")
    write_keeping_edits(path, "fifth")
    expected = {"RUT.usfm": "edited", "RUT.2.usfm": "edited too", "RUT.3.usfm": "fifth"}
    assert contents(tmp_path) == expected


def test_a_damaged_record_loses_nothing(tmp_path):
    write_keeping_edits(tmp_path / "RUT.usfm", "first")
    (tmp_path / ".written.json").write_text("{")
    write_keeping_edits(tmp_path / "RUT.usfm", "second")
    assert contents(tmp_path) == {"RUT.usfm": "first", "RUT.2.usfm": "second"}
