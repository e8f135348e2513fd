import pytest

from hexapla.train.fast.schedule import dials, learning_rate
from tests.support.tiny_model import TINY


@pytest.mark.parametrize(
    ("schedule", "warmup", "update", "plateaus", "share"),
    [
        ("linear", 0.1, 5, 0, 0.5),
        ("linear", 0.1, 10, 0, 1),
        ("linear", 0.1, 100, 0, 1 / 91),
        ("linear", 0, 1, 0, 1),
        ("inverse-sqrt", 20, 10, 0, 0.5),
        ("inverse-sqrt", 20, 80, 3, 0.5),
        ("plateau", 0, 90, 0, 1),
        ("plateau", 0, 90, 2, 0.81),
    ],
)
def test_the_rate(schedule, warmup, update, plateaus, share):
    recipe = TINY.model_copy(update={"schedule": schedule, "warmup": warmup})
    rate = learning_rate(recipe, update, 100, plateaus)
    assert rate == pytest.approx(share * recipe.learning_rate)


@pytest.mark.parametrize(("total", "last_guided"), [(1000, 99), (None, 99), (60, 29)])
def test_guidance_has_faded_by_half_way(total, last_guided):
    recipe = TINY.model_copy(update={"guided_updates": 100})
    first, last, after = (
        dials(recipe, update, total, 0).guidance for update in (1, last_guided, last_guided + 1)
    )
    assert first > 0.9 > 0.1 > last > after == 0
