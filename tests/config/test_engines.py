import re

import pytest
import yaml

from hexapla.config.built_in_recipes import BUILT_IN_RECIPES
from hexapla.config.engines import check_engine
from hexapla.config.recipes import Recipe
from hexapla.errors import HexaplaError

REFERENCES = ("sockeye", "sockeye-mxnet")


def recipe(base, engine, **changes):
    return Recipe(**BUILT_IN_RECIPES[base].model_dump() | {"engine": engine} | changes)


def advice(refused):
    with pytest.raises(HexaplaError) as error:
        check_engine(refused)
    return yaml.safe_load(re.search(r"Set (\{.*\}) in the recipe", str(error.value))[1])


@pytest.mark.parametrize(
    ("base", "engine"),
    [
        *((base, "fast") for base in BUILT_IN_RECIPES),
        ("liu", "sockeye"),
        *((base, engine) for base in ("wdowiak", "wdowiak-large") for engine in REFERENCES),
    ],
)
def test_recipes_run_on_the_engines_that_can_express_them(base, engine):
    assert check_engine(recipe(base, engine)) is None


@pytest.mark.parametrize("engine", REFERENCES)
@pytest.mark.parametrize(
    ("setting", "value", "off"),
    [
        ("optimizer", "muon", "adam"),
        ("weight_decay", 0.01, 0),
        ("r_drop", 3, 0),
        ("bpe_dropout", 0.05, 0),
        ("averaging", 0.99, 0),
        ("minutes", 5, None),
        ("check_by", "chrf", "loss"),
    ],
)
def test_a_setting_that_sockeye_lacks_is_named_with_its_fix(engine, setting, value, off):
    assert advice(recipe("wdowiak", engine, **{setting: value})) == {setting: off}


def test_sockeye_2_cannot_clip_by_norm():
    assert advice(recipe("liu", "sockeye-mxnet")) == {"clip_norm": None}


@pytest.mark.parametrize("engine", REFERENCES)
def test_following_the_advice_mends_the_recipe(engine):
    assert check_engine(recipe("quick", engine, **advice(recipe("quick", engine)))) is None


def test_a_setting_added_later_is_refused():
    class Later(Recipe):
        sparkle: int = 0

    settings = recipe("liu", "sockeye").model_dump()
    check_engine(Later(**settings))
    assert advice(Later(**settings, sparkle=2)) == {"sparkle": 0}
