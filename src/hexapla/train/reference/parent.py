"""A parent's weights, as `sockeye-train --params` can load them."""

from pathlib import Path

import torch

from hexapla.train.encoding import Vocabularies

_LOWEST_BIAS = -15


def starting_weights(
    parent: Path, vocabularies: Vocabularies, seed: int
) -> dict[str, torch.Tensor]:
    """With new rows for the pieces that the parent lacks."""
    inherited = torch.load(parent / "params.best", "cpu", weights_only=True)
    # Sockeye computes the position tables afresh, for the lengths of this corpus.
    weights = {name: weight for name, weight in inherited.items() if "pos_embedding" not in name}
    sources, targets = map(len, vocabularies)
    for name, pieces in (
        ("embedding_source.embedding.weight", sources),
        ("embedding_target.embedding.weight", targets),
        ("output_layer.weight", targets),
    ):
        known, width = weights[name].shape
        random = torch.Generator().manual_seed(seed)
        new = torch.randn(pieces - known, width, generator=random) * width**-0.5
        weights[name] = torch.cat([weights[name], new])
    # The fast engine rules pieces out by their bias. Sockeye smooths labels over those too.
    bias = weights["output_layer.bias"].clamp(min=_LOWEST_BIAS)
    weights["output_layer.bias"] = torch.cat([bias, bias.median().repeat(targets - len(bias))])
    return weights
