import random

from hypothesis import given
from hypothesis import strategies as st

from hexapla.corpus.examples import read_set
from hexapla.corpus.split import first_of_groups
from hexapla.direction import Direction
from hexapla.sources.notes import read_notes
from tests.support.projects_on_disk import built, invented, table

PAIR = Direction("eng", "scn")
ROWS = [(invented("eng", n), invented("scn", n)) for n in range(100)]


def sets_by_text(layout, direction):
    return {
        example.first: name
        for name in ("train", "dev", "test")
        for example in read_set(layout, direction, name)
    }


def test_lines_that_share_a_sentence_are_split_together_across_sources_and_pairs(tmp_path):
    italian = [(invented("ita", n), row[1].upper()) for n, row in enumerate(ROWS)]
    paraphrases = [(invented("other", n), row[0]) for n, row in enumerate(italian)]
    sources = (
        table(tmp_path, "a", ["eng", "scn"], ROWS)
        | table(tmp_path, "b", ["ita", "scn"], italian)
        | table(tmp_path, "c", ["eng", "ita"], paraphrases)
    )
    _, layout = built(tmp_path, sources, ["eng-scn", "ita-scn", "eng-ita"])
    first, third = sets_by_text(layout, PAIR), sets_by_text(layout, Direction("eng", "ita"))
    assert [first[row[0]] for row in ROWS] == [third[row[0]] for row in paraphrases]
    assert set(first.values()) == {"train", "dev", "test"}


def test_no_line_moves_when_lines_are_added_or_columns_swapped(tmp_path):
    _, before = built(tmp_path / "1", table(tmp_path, "a", ["eng", "scn"], ROWS), ["eng-scn"])
    new = [(invented("new", n), invented("novu", n)) for n in range(20)]
    variants = [(invented("variant", n), row[1]) for n, row in enumerate(ROWS)]
    rows = [row[::-1] for row in new + ROWS + variants]
    _, after = built(tmp_path / "2", table(tmp_path, "a", ["scn", "eng"], rows), ["eng-scn"])
    assert sets_by_text(before, PAIR).items() <= sets_by_text(after, PAIR).items()


def test_a_zero_shot_pair_has_a_test_set_and_no_training_text(tmp_path):
    sources = table(tmp_path, "a", ["eng", "scn"], ROWS, train_only=True) | table(
        tmp_path, "flores", ["ita", "scn"], [("Ciao.", ROWS[0][1])], kind="testset"
    )
    _, layout = built(tmp_path, sources, ["eng-scn", "ita-scn"])
    assert [example[2:] for example in read_set(layout, PAIR, "train")] == ROWS[1:]
    assert read_set(layout, Direction("ita", "scn"), "train") == []
    assert len(read_set(layout, Direction("ita", "scn"), "flores")) == 1


def test_filters_drop_poor_training_pairs_and_leave_held_out_sets_alone(tmp_path):
    chance = random.Random(1)

    def sentence(language, numbers):
        return " ".join(invented(language, n, words=1)[:-1] for n in numbers)

    drawn = [chance.sample(range(50), 7) for _ in range(600)]
    good = [(sentence("eng", numbers), sentence("scn", numbers)) for numbers in drawn]
    poor = {
        "filter: both sides are the same": [(invented(n), invented(n).upper()) for n in range(10)],
        "filter: one side is much longer": [(invented(n, 1), f"Sì {n}") for n in range(10)],
        "filter: low alignment score": [
            (sentence("eng", range(n, n + 7)), sentence("scn", range(n + 20, n + 27)))
            for n in range(10)
        ],
    }
    rows = good + [row for kind in poor.values() for row in kind]
    settings = {"copies": True, "length_ratio": 2, "alignment": 0.3}
    plain, filtered = (
        built(tmp_path / name, table(tmp_path, "a", ["eng", "scn"], rows, **more), ["eng-scn"])[1]
        for name, more in (("plain", {}), ("filtered", {"filter": settings}))
    )
    assert read_set(filtered, PAIR, "test") == read_set(plain, PAIR, "test")
    training = read_set(plain, PAIR, "train")
    assert read_set(filtered, PAIR, "train") == [e for e in training if e[2:] in good]
    assert set(read_notes(filtered.corpus(PAIR) / "notes.json")) == {
        example.note(reason)
        for reason in poor
        for example in training
        if example[2:] in poor[reason]
    }


@given(st.lists(st.sets(st.integers(0, 15), max_size=2), max_size=15))
def test_groups_are_the_chains_of_shared_items(rows):
    def first_linked(start):
        group = {start}
        for _ in rows:
            group |= {n for n, row in enumerate(rows) if any(row & rows[m] for m in group)}
        return min(group)

    assert first_of_groups(rows) == list(map(first_linked, range(len(rows))))
