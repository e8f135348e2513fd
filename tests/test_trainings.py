from hexapla.config.project import Project
from hexapla.layout import Condition
from hexapla.trainings import (
    back_translations,
    pivot_language,
    trained_directions,
    training_of,
    with_prerequisites,
)

PROJECT = Project.model_validate(
    {
        "name": "demo",
        "sources": {"news": {"kind": "text", "language": "eng", "path": "news.txt"}},
        "data": {
            "twice": {"base": "bt-2x", "rounds": 2},
            "three": {"directions": ["swh-eng", "eng-swh", "ita-eng", "eng-ita"]},
            "filled": {"base": "three", "back_translation": 1, "augment": ["ita-swh"]},
        },
        "recipes": {"both": {"base": "quick", "both_directions": True}},
        "experiments": [{"directions": ["swh-eng"]}],
    }
)


def condition(direction, data="base", recipe="quick"):
    return Condition.parse(f"{direction}/tok/{data}/{recipe}/seed1")


def planned(*conditions):
    trainings = with_prerequisites(PROJECT, conditions)
    return [(str(each.condition.direction), each.condition.data, each.step) for each in trainings]


def test_back_translation_adds_the_reverse_base_condition_once():
    assert planned(condition("swh-eng", "bt-1x"), condition("eng-swh")) == [
        ("eng-swh", "base", 0),
        ("swh-eng", "bt-1x", 1),
    ]


def test_a_larger_sample_reuses_the_translations_of_a_smaller():
    one, three = (training_of(PROJECT, condition("swh-eng", data)) for data in ("bt-1x", "bt-3x"))
    assert back_translations(PROJECT, three)[:1] == back_translations(PROJECT, one)
    assert len(set(back_translations(PROJECT, three))) == 3


def test_rounds_alternate_between_the_directions():
    assert planned(condition("swh-eng", "twice")) == [
        ("eng-swh", "base", 0),
        ("swh-eng", "twice", 1),
        ("eng-swh", "twice", 2),
        ("swh-eng", "twice", 3),
    ]


def test_conditions_share_a_model_only_where_its_text_is_the_same():
    assert len(planned(*(condition(way, recipe="both") for way in ("swh-eng", "eng-swh")))) == 1
    assert len(planned(*(condition(way, "w2w", "both") for way in ("swh-eng", "eng-swh")))) == 2
    assert len(planned(*(condition(way, "three") for way in ("swh-eng", "ita-swh")))) == 1


def test_a_missing_direction_is_filled_by_the_multilingual_model():
    filled = condition("ita-swh", "filled")
    assert planned(filled, condition("swh-eng", "three")) == [
        ("eng-ita", "three", 0),
        ("eng-ita", "filled", 1),
    ]
    assert filled.direction in trained_directions(PROJECT, training_of(PROJECT, filled))


def test_only_a_direction_with_no_parallel_text_has_a_pivot():
    assert pivot_language(PROJECT, condition("ita-swh", "three")) == "eng"
    assert pivot_language(PROJECT, condition("ita-eng", "three")) is None
