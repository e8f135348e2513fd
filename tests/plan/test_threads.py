import pytest

from hexapla.config.built_in_recipes import BEST, QUICK
from hexapla.plan.costs import training_cost, training_minutes
from hexapla.plan.threads import Work, speed_up, split_cores
from tests.support.tiny_model import TINY


def threads(count, cores, recipe=QUICK):
    return list(split_cores({f"{n:04}": Work(recipe, 5) for n in range(count)}, cores).values())


def test_a_second_thread_gives_the_quick_recipe_most_of_a_core():
    assert speed_up(QUICK, 2) == pytest.approx(1.7, abs=0.05)


@pytest.mark.parametrize(
    ("count", "cores", "expected"),
    [
        (0, 4, []),
        (1, 1, [1]),
        (1, 2, [2]),
        (2, 2, [1, 1]),
        (3, 2, [1, 1, 2]),
        (2, 8, [4, 4]),
        (6, 4, [1, 1, 1, 1, 2, 2]),
        (1000, 64, [1] * 1000),
    ],
)
def test_equal_trainings_share_the_cores(count, cores, expected):
    assert threads(count, cores) == expected


def test_a_tiny_model_gets_one_thread():
    assert threads(1, 16, TINY) == [1]


def test_a_chain_gets_all_the_cores_for_each_link():
    work = {"reverse": Work(QUICK, 5), "forward": Work(QUICK, 7, ["reverse"])}
    assert split_cores(work, 2) == {"reverse": 2, "forward": 2}


def test_a_long_training_starts_first_with_the_most_threads():
    plan = split_cores({"a": Work(QUICK, 5), "b": Work(QUICK, 5), "long": Work(BEST, 900)}, 8)
    assert next(iter(plan)) == "long"
    assert plan["long"] >= 6


def test_more_text_asks_for_more_memory_and_time():
    small, large = (training_cost(QUICK, size, 1, on_gpu=False) for size in (5, 500))
    assert large.megabytes > 5 * small.megabytes
    assert large.minutes > 5 * small.minutes


def test_an_update_of_the_quick_recipe_is_forecast_as_it_was_timed():
    minutes = training_minutes(QUICK.model_copy(update={"updates": 1000}), words=0)
    assert minutes * 60 == pytest.approx(75, rel=0.05)
