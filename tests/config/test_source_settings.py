import pytest
from pydantic import ValidationError

from hexapla.config.sources import DictionarySource

PINNED = {"git": "upstream", "commit": "a" * 40}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"languages": ["swh", "swh"]}, "one language twice"),
        ({"columns": {"swa": 1}}, "Did you mean 'swh'"),
        ({"columns": {"swh": 0}}, "counting from 1"),
        ({"columns": {"swh": 1, "eng": 1}}, "the same value"),
        ({"example_columns": {"swh": 1}}, "both languages"),
        ({"url": "example.org/a", "sha256": "a" * 64}, "must begin with https"),
        ({"pypi": "--pre verses", "sha256": "a" * 64}, "name==1.0"),
        ({"within": "../a", **PINNED}, "lead out"),
        ({"within": "a"}, "within goes with"),
        ({"format": "examples", "files": "*.tsv"}, "not files"),
    ],
)
def test_wrong_settings_are_refused(settings, cause):
    with pytest.raises(ValidationError, match=cause):
        DictionarySource(
            **{"kind": "dictionary", "path": "a", "languages": ["swh", "eng"]} | settings
        )
