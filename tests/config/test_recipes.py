import subprocess
import sys

import pytest

from hexapla.config.built_in_recipes import BUILT_IN_RECIPES, QUICK
from hexapla.config.recipes import BIBLE_WORDS, Recipe
from hexapla.train.fast.cost import cpu_minutes


def changed(name, **changes):
    return Recipe(**BUILT_IN_RECIPES[name].model_dump() | changes)


@pytest.mark.parametrize("name", ["quick", "standard", "best"])
def test_a_users_limit_replaces_the_built_in_one(name):
    assert changed(name, epochs=1).epochs_for(10_000) == 1
    assert changed(name, epochs=500).epochs_for(10**8) == 500
    assert changed(name, updates=10**6).epochs_for(BIBLE_WORDS) is None
    assert changed(name, minutes=600).epochs_for(BIBLE_WORDS) is None


def test_a_smaller_corpus_gets_more_epochs():
    sizes = [0, BIBLE_WORDS // 4, BIBLE_WORDS, BIBLE_WORDS * 4, BIBLE_WORDS * 1000]
    assert [changed("quick", effort=4).epochs_for(words) for words in sizes] == [16, 8, 4, 2, 1]


def test_automatic_dropout_grows_with_the_epochs():
    rates = [QUICK.dropout_for(epochs) for epochs in (0, 4, 6, 12, 1000)]
    assert 0 == rates[0] == rates[1] < rates[2] < rates[3] < rates[4] == 0.3
    assert changed("quick", dropout=0).dropout_for(1000) == 0


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"heads": 3}, "a multiple of heads"),
        ({"effort": None}, "nothing ends this training"),
        ({"effort": None, "patience": 2, "checkpoint_updates": 9}, "the training's length"),
    ],
)
def test_an_untrainable_recipe_is_refused(changes, cause):
    with pytest.raises(ValueError, match=cause):
        changed("quick", **changes)


def test_the_cost_follows_the_recipe_and_the_corpus():
    quick, standard, best = (
        cpu_minutes(changed(name), BIBLE_WORDS) for name in ("quick", "standard", "best")
    )
    assert 1 < quick < 6 < 30 < standard < 90 < best
    assert cpu_minutes(QUICK, 4 * BIBLE_WORDS) == pytest.approx(2 * quick, rel=0.05)
    assert cpu_minutes(changed("best", minutes=5), BIBLE_WORDS) == pytest.approx(5, rel=0.05)


def test_the_cost_is_found_without_torch():
    code = "import sys, hexapla.train.fast.cost; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
