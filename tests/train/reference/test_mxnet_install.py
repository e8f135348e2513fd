import platform

import pytest

from hexapla.errors import HexaplaError
from hexapla.train.job import Machine
from hexapla.train.reference.mxnet_install import install_mxnet, mxnet_python
from hexapla.train.reference.tool import Tool
from tests.support.mxnet import SPECIFICATION, require_mxnet


def on(monkeypatch, system, machine):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)


def test_a_built_environment_is_left_alone_and_needs_no_builder(environments, monkeypatch):
    require_mxnet(environments)
    built = mxnet_python(environments).lstat().st_ctime_ns
    monkeypatch.setenv("PATH", "")
    install_mxnet(SPECIFICATION, environments)
    assert mxnet_python(environments).lstat().st_ctime_ns == built


def test_a_missing_builder_is_named(tmp_path, monkeypatch):
    on(monkeypatch, "Linux", "x86_64")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(HexaplaError, match="needs micromamba, mamba or conda"):
        install_mxnet(SPECIFICATION, tmp_path)


def test_a_platform_with_no_wheel_is_named(tmp_path, monkeypatch):
    on(monkeypatch, "Darwin", "arm64")
    with pytest.raises(HexaplaError, match=r"no wheel for Darwin on arm64\. Use engine: sockeye"):
        install_mxnet(SPECIFICATION, tmp_path)


def test_a_failed_build_is_reported_and_tried_again(tmp_path, monkeypatch):
    on(monkeypatch, "Linux", "x86_64")
    conda = tmp_path / "conda"
    conda.write_text("#!/bin/sh\necho no space left >&2\nexit 1\n")
    conda.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for _ in range(2):
        with pytest.raises(HexaplaError, match=r"(?s)could not be built.*no space left"):
            install_mxnet(SPECIFICATION, tmp_path / "envs")


@pytest.mark.parametrize("engine", ["sockeye", "sockeye-mxnet"])
def test_an_engine_that_is_not_installed_says_so(tmp_path, engine):
    with pytest.raises(HexaplaError, match=f"engine: {engine} is not installed"):
        Tool.of(engine, Machine(tmp_path, threads=1))
