import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from tests.support.models import results_around

COMMAND = [Path(sys.executable).with_name("hexapla"), "translate"]


def test_files_as_people_save_them_are_translated_in_order(hexapla, word_model, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbfMoja tatu.\r\n\r\nSaba nne.")
    (tmp_path / "b.txt").write_bytes(b"Sita\x0ckumi.\n")
    result = hexapla("translate", word_model, "a.txt", "b.txt", "-o", "out.txt", cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert (tmp_path / "out.txt").read_text() == "One three.\n\nSeven four.\nSix ten.\n"


def test_n_best_rows_and_json_lines(hexapla, tagged_model):
    options = ["--from", "eng", "--to", "ita", "--n-best", "2"]
    text = "One three.\n\n"
    rows = hexapla("translate", tagged_model, *options, input=text).stdout.splitlines()
    numbers, scores, texts = zip(*(row.split("\t") for row in rows), strict=True)
    assert (numbers, texts[0], texts[2]) == (("1", "1", "2"), "Uno tre.", "")

    lines = hexapla("translate", tagged_model, *options, "--json", input=text).stdout.splitlines()
    assert list(map(json.loads, lines)) == [
        {
            "line": 1,
            "source": "One three.",
            "text": "Uno tre.",
            "score": float(scores[0]),
            "alternatives": [{"text": texts[1], "score": float(scores[1])}],
        },
        {"line": 2, "source": "", "text": "", "score": 0, "alternatives": []},
    ]


def test_each_piped_line_is_answered_before_the_next_and_an_interrupt_is_quiet(word_model):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A background job ignores interrupts, and its children would too.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [*COMMAND, word_model], text=True, bufsize=1, preexec_fn=listen, **pipes
    ) as process:
        for line, answer in (("Moja tatu.\n", "One three.\n"), ("Saba nne.\n", "Seven four.\n")):
            process.stdin.write(line)
            assert process.stdout.readline() == answer
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read().strip() == ""


def test_a_terminal_shows_progress_beside_clean_output(word_model, tmp_path):
    (tmp_path / "in.txt").write_text("Moja tatu.\n" * 3)
    screen, terminal = pty.openpty()
    result = subprocess.run(
        [*COMMAND, word_model, tmp_path / "in.txt"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
    )
    os.set_blocking(screen, False)
    shown = b""
    with suppress(BlockingIOError):
        while True:
            shown += os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert result.stdout == b"One three.\n" * 3
    assert b"3/3" in shown


def test_results_give_their_best_model_by_dev_score(hexapla, word_model, tmp_path):
    layout, best = results_around(word_model, tmp_path)
    result = hexapla("translate", layout.root, input="Moja tatu.\n")
    assert result.stdout == "One three.\n"
    assert str(best) in result.stderr
    assert "has models for swh-eng" in hexapla("translate", layout.root, "--to", "ita").stderr


def test_bad_input_is_named_and_no_file_is_lost(hexapla, word_model, tmp_path):
    (tmp_path / "in.txt").write_bytes(b"Moja tatu.\nZo\xeb\n")
    (tmp_path / "out.txt").write_text("kept")
    for output, cause in (
        ("out.txt", "in.txt, line 2: this is not UTF-8"),
        ("in.txt", "also an input"),
        (".", "not a plain file"),
    ):
        result = hexapla("translate", word_model, "in.txt", "-o", output, cwd=tmp_path)
        assert result.returncode == 1 and cause in result.stderr
    assert (tmp_path / "out.txt").read_text() == "kept"
