"""The MXNet environment, for the tests that need it."""

from pathlib import Path

import pytest

from hexapla.train.reference.mxnet_install import install_mxnet, mxnet_obstacle

SPECIFICATION = Path(__file__).parents[2] / "envs" / "sockeye-mxnet.yaml"


def require_mxnet(environments):
    """Builds the environment once, or skips the test on a machine that cannot build it."""
    if obstacle := mxnet_obstacle():
        pytest.skip(obstacle)
    install_mxnet(SPECIFICATION, environments)
