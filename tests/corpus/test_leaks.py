import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.corpus.leaks import LeakGuard

VERSE = "The river rose above the old stone bridge that night. Nobody slept. Why?"
CLAUSE = "and they carried the baskets up to the high village,"


@pytest.fixture(scope="module")
def guard():
    return LeakGuard.of([VERSE, CLAUSE, "Chʼéé yáʼátʼééh.", "I do not know.", "…", ""])


@pytest.mark.parametrize(
    "text",
    [
        VERSE.upper(),
        VERSE.replace(" ", "\u00a0 ").replace(".", "!"),
        VERSE.replace(" ", ""),
        "ch'e\u0301e\u0301 yá’át’ééh",
        "The river rose above the old stone bridge that night.",
        "nobody slept",
        f"Morning came, {CLAUSE} where it was dry.",
        f"She said:“{VERSE}”",
    ],
)
def test_held_out_text_is_caught_in_any_guise(guard, text):
    assert guard.leaks(text)


@pytest.mark.parametrize(
    "text",
    [
        "The river rose above the old stone bridge.",
        "I do not know where the others went that day.",
        "and they carried the baskets up to the high villagers",
        "Chʼee yaʼatʼeeh.",
        "!",
        "",
    ],
)
def test_other_text_passes(guard, text):
    assert not guard.leaks(text)


def test_a_word_that_is_only_part_of_a_line_is_no_repeat(guard):
    assert not guard.repeats("why")
    assert guard.repeats("i do not know")


@given(st.text(min_size=1).filter(lambda text: any(map(str.isalpha, text.replace("ʼ", "")))))
def test_any_held_out_line_leaks(line):
    guard = LeakGuard.of([line])
    assert guard.leaks(line) and guard.repeats(f"« {line} »")


def test_a_guard_survives_its_file(tmp_path):
    guard = LeakGuard.of([VERSE, "verse"], ["GEN 1:1"])
    guard.save(tmp_path / "held-out.tsv")
    assert LeakGuard.load(tmp_path / "held-out.tsv") == guard
