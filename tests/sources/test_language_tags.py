import pytest

from hexapla.sources.language_tags import closest


@pytest.mark.parametrize(
    ("code", "tags", "best"),
    [
        ("swh", ["en", "sw"], ["sw"]),
        ("swh", ["swa", "swh_Latn", "swc"], ["swh_Latn"]),
        ("swh", ["swc", "qaa", ""], []),
        ("swh", ["Swahili"], ["Swahili"]),
        ("eus", ["baq"], ["baq"]),
        ("eng", ["en-GB", "en"], ["en"]),
        ("eng", ["en-GB", "en-US"], ["en-GB", "en-US"]),
        ("zho_Hans", ["zho_Hant", "zh-Hans"], ["zh-Hans"]),
        ("qaa", ["qaa", "qab"], ["qaa"]),
    ],
)
def test_the_closest_tags_are_found(code, tags, best):
    assert closest(code, tags) == best
