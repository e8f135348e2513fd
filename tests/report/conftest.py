import pytest

from tests.support.reported import build


@pytest.fixture(scope="session")
def reported(tmp_path_factory):
    return build(tmp_path_factory.mktemp("reported"))
