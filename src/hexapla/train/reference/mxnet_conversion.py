"""Moves models between Sockeye 2 (MXNet) and Sockeye 3: one network, under different names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
import yaml

from hexapla.files import write_text
from hexapla.train.reference.tool import Tool

_SOCKEYE_VERSION = "3.1.34"
_EXCHANGE = "exchange.npz"
_TORCH_NAMES = {
    "layer_norm.gamma": "layer_norm.weight",
    "layer_norm.beta": "layer_norm.bias",
    "embed_weight": "embedding.weight",
}
_MXNET_NAMES = {torch_name: name for name, torch_name in _TORCH_NAMES.items()}


def convert_mxnet_model(tool: Tool, parameters: Path, model: Path) -> None:
    """Writes the weights, config and version in `model`, from those beside `parameters`."""
    list(tool.run("mxnet_parameters", [parameters.name, _EXCHANGE], parameters.parent))
    with np.load(parameters.with_name(_EXCHANGE)) as arrays:
        weights = _renamed({name: torch.from_numpy(arrays[name]) for name in arrays}, _TORCH_NAMES)
    for side in ("source", "target"):
        # MXNet saves a tied matrix once, as the output layer.
        weights.setdefault(f"embedding_{side}.embedding.weight", weights["output_layer.weight"])
    torch.save(weights, model / "params.best")
    write_text(model / "config", _torch_config(parameters.with_name("config")))
    write_text(model / "version", _SOCKEYE_VERSION)


def save_for_mxnet(tool: Tool, weights: Mapping[str, torch.Tensor], path: Path) -> None:
    np.savez(path.with_name(_EXCHANGE), **_renamed(weights, _MXNET_NAMES))
    list(tool.run("mxnet_parameters", [_EXCHANGE, path.name], path.parent))


def _renamed(weights: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    renamed = {}
    for name, weight in weights.items():
        for old, new in names.items():
            name = name.replace(old, new)
        renamed[name] = weight
    return renamed


def _torch_config(path: Path) -> str:
    """Edited as YAML nodes, whose tags survive without Sockeye's classes."""
    config: Any = yaml.compose(path.read_text(encoding="utf-8"), yaml.SafeLoader)
    # This is a path on the machine that trained the model.
    config.value = [entry for entry in config.value if entry[0].value != "intgemm_custom_lib"]
    return yaml.serialize(config)
