import json

import jsonschema
import pytest

from hexapla.config.document import Document
from hexapla.config.reference import page, schema
from tests.support.projects import ROOT

CONFIGS = [ROOT / "config.yaml", *sorted((ROOT / "examples").rglob("*.yaml"))]


def test_the_reference_page_and_schema_are_current():
    assert (ROOT / "docs/config.md").read_text() == "\n".join(page()) + "\n", "run `make docs`"
    assert json.loads((ROOT / "docs/config.schema.json").read_text()) == schema(), "run `make docs`"


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: str(path.relative_to(ROOT)))
def test_the_schema_takes_each_shipped_config_and_refuses_a_wrong_key(config):
    validator = jsonschema.Draft202012Validator(schema())
    values = Document([config]).values
    assert [error.message for error in validator.iter_errors(values)] == []
    assert not validator.is_valid(values | {"experiment": []})
