import pytest

from tests.support.models import tagged_model, word_model  # noqa: F401
from tests.support.server import project_with_references, serving


@pytest.fixture(scope="package")
def address(word_model, tagged_model, tmp_path_factory):  # noqa: F811
    """One server for all these tests: a project and a multilingual model, under a sub-path."""
    layout = project_with_references(word_model, tmp_path_factory.mktemp("project"))
    options = ["--root-path", "/mt", "--max-characters", "300", "--threads", "2"]
    with serving(layout.root, tagged_model, *options) as announced:
        yield announced
