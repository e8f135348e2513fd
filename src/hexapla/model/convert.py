"""Rewrites the weights of a Sockeye 3 model for CTranslate2, without importing Sockeye."""

import itertools
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
import yaml
from ctranslate2.specs import TransformerSpec

from hexapla.errors import error_in
from hexapla.files import read_json
from hexapla.model.conversion import CONVERSION, NEVER, Lengths, write_record

Weights = Mapping[str, np.ndarray]

_NEVER_WRITTEN = ("<pad>", "<unk>", "<s>")
_PLAIN_TRANSFORMER = {
    "act_type": "relu",
    "positional_embedding_type": "fixed",
    "decoder_type": "transformer",
    "use_glu": False,
    "use_lhuc": False,
}


def convert_to_ctranslate2(folder: Path) -> None:
    """Writes `folder/ct2` from the Sockeye files in `folder`."""
    config = _read_config(folder / "config")
    parameters = torch.load(folder / "params.best", map_location="cpu", weights_only=True)
    weights = {name: tensor.float().numpy() for name, tensor in parameters.items()}
    lengths = _lengths(config["config_data"]["data_statistics"])
    target_pieces = _without_unused(_pieces(folder / "vocab.trg.0.json"), weights)

    spec = _transformer(config, weights, lengths)
    for piece in _NEVER_WRITTEN:
        spec.decoder.projection.bias[target_pieces.index(piece)] = -1e4
    spec.config.layer_norm_epsilon = 1e-6
    spec.config.add_source_eos = True
    spec.register_source_vocabulary(_pieces(folder / "vocab.src.0.json"))
    spec.register_target_vocabulary(target_pieces)
    spec.validate()
    spec.optimize()

    conversion = folder / CONVERSION
    shutil.rmtree(conversion, ignore_errors=True)
    conversion.mkdir()
    spec.save(str(conversion))
    write_record(conversion, lengths)


def _without_unused(pieces: list[str], weights: dict[str, np.ndarray]) -> list[str]:
    """Cuts the pieces that are never written, half of a joint vocabulary, from `weights` too.

    Scoring every piece takes most of a small model's time.
    """
    kept = (weights["output_layer.bias"] > NEVER) | np.isin(pieces, _NEVER_WRITTEN)
    for name in ("embedding_target.embedding.weight", "output_layer.weight", "output_layer.bias"):
        weights[name] = weights[name][kept]
    return list(itertools.compress(pieces, kept))


class _SockeyeLoader(yaml.SafeLoader):
    """Reads Sockeye's tagged objects as plain mappings."""


_SockeyeLoader.add_multi_constructor("!", lambda loader, _, node: loader.construct_mapping(node))
_SockeyeLoader.add_multi_constructor(
    "tag:yaml.org,2002:python/tuple", lambda loader, _, node: loader.construct_sequence(node)
)


def _read_config(path: Path) -> dict[str, Any]:
    config = yaml.load(path.read_bytes(), _SockeyeLoader)
    for stack in (config["config_encoder"], config["config_decoder"]):
        for setting, value in _PLAIN_TRANSFORMER.items():
            if stack.get(setting, value) != value:
                raise error_in(path, f"{setting} is {stack[setting]}; only {value} is supported.")
    return config


def _lengths(statistics: Mapping[str, Any]) -> Lengths:
    return Lengths(
        statistics["max_observed_len_source"],
        statistics["max_observed_len_target"],
        statistics["length_ratio_mean"],
        statistics["length_ratio_std"],
    )


def _pieces(vocabulary: Path) -> list[str]:
    ids = read_json(vocabulary)
    return sorted(ids, key=ids.get)


def _transformer(config: Mapping[str, Any], weights: Weights, lengths: Lengths) -> TransformerSpec:
    encoder, decoder = config["config_encoder"], config["config_decoder"]
    heads = encoder["attention_heads"]
    pre_norm = "n" in encoder["preprocess_sequence"]
    spec = TransformerSpec.from_config(
        (encoder["num_layers"], decoder["num_layers"]), heads, pre_norm=pre_norm
    )

    def set_norm(norm: Any, block: str) -> None:
        norm.gamma = weights[f"{block}.layer_norm.weight"]
        norm.beta = weights[f"{block}.layer_norm.bias"]

    def set_sublayer(sublayer: Any, layer: str, name: str, norm_name: str) -> None:
        set_norm(sublayer.layer_norm, f"{layer}.{'pre' if pre_norm else 'post'}_{norm_name}")
        if name == "ff":
            for linear, part in ((sublayer.linear_0, "ff1"), (sublayer.linear_1, "ff2")):
                linear.weight = weights[f"{layer}.ff.{part}.weight"]
                linear.bias = weights[f"{layer}.ff.{part}.bias"]
        else:
            matrices = _attention_matrices(weights, f"{layer}.{name}", heads)
            for linear, matrix in zip(sublayer.linear, matrices, strict=True):
                linear.weight = matrix

    for number, layer in enumerate(spec.encoder.layer):
        prefix = f"encoder.layers.{number}"
        set_sublayer(layer.self_attention, prefix, "self_attention", "self_attention")
        set_sublayer(layer.ffn, prefix, "ff", "ff")
    for number, layer in enumerate(spec.decoder.layer):
        prefix = f"decoder.layers.{number}"
        set_sublayer(layer.self_attention, prefix, "autoregr_layer", "autoregr_layer")
        set_sublayer(layer.attention, prefix, "enc_attention", "enc_attention")
        set_sublayer(layer.ffn, prefix, "ff", "ff")
    if pre_norm:
        set_norm(spec.encoder.layer_norm, "encoder.final_process")
        set_norm(spec.decoder.layer_norm, "decoder.final_process")

    longest = max(lengths.longest_source, lengths.longest_target) * 2 + 128
    positions = _sinusoids(longest, encoder["model_size"])
    spec.encoder.position_encodings.encodings = positions
    spec.decoder.position_encodings.encodings = positions
    spec.encoder.embeddings[0].weight = weights["embedding_source.embedding.weight"]
    spec.decoder.embeddings.weight = weights["embedding_target.embedding.weight"]
    spec.decoder.projection.weight = weights["output_layer.weight"]
    spec.decoder.projection.bias = weights["output_layer.bias"].copy()
    spec.decoder.alignment_heads = np.int16(0)  # The mean of all heads.
    return spec


def _attention_matrices(weights: Weights, block: str, heads: int) -> list[np.ndarray]:
    output = weights[f"{block}.ff_out.weight"]
    if f"{block}.ff_kv.weight" in weights:
        keys_and_values = _keys_then_values(weights[f"{block}.ff_kv.weight"], heads)
        return [weights[f"{block}.ff_q.weight"], keys_and_values, output]
    queries, keys_and_values = np.split(weights[f"{block}.ff_in.weight"], [len(output)])
    return [np.concatenate([queries, _keys_then_values(keys_and_values, heads)]), output]


def _keys_then_values(interleaved: np.ndarray, heads: int) -> np.ndarray:
    """Sockeye saves the keys and the values of each head together."""
    width = interleaved.shape[1]
    return interleaved.reshape(heads, 2, -1, width).swapaxes(0, 1).reshape(-1, width)


def _sinusoids(length: int, width: int) -> np.ndarray:
    """Sockeye's table, which differs from CTranslate2's own, continued past Sockeye's limit."""
    angles = np.arange(length)[:, None] / 10000 ** (2 * np.arange(width // 2) / width)
    return np.hstack([np.sin(angles), np.cos(angles)]).astype(np.float32)
