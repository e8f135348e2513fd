"""First embeddings from counts of which pieces occur together, which saves many early updates.

One table holds how much likelier each target piece is near each source piece, and after each
target piece. Its leading singular vectors become the two embeddings and the output layer.
"""

import numpy as np
import torch
from sockeye.model import SockeyeModel
from torch import Tensor
from torch.nn import functional

from hexapla.train.pairs import Pairs

_MOST_TOKENS = 1_000_000
# Source pieces count as near within this many places of the diagonal.
_REACH = 4
# Counts added to both the seen and the expected, so that one chance meeting says little.
_NEAR_SMOOTHING, _NEXT_SMOOTHING = 3, 1
_WEAKEST_ASSOCIATION = 0.2
_COUNTED_SCALE, _RANDOM_SCALE, _COPYING_SCALE = 0.7, 0.2, 0.5


@torch.no_grad()
def give_head_start(model: SockeyeModel, pairs: Pairs) -> None:
    """Changes randomly initialised weights."""
    source = model.embedding_source.embedding.weight
    target, output = model.embedding_target.embedding.weight, model.output_layer.weight
    width = output.shape[1]
    table = _table(pairs, len(source), len(target))
    rows, strengths, columns = torch.svd_lowrank(table, min(width, len(target)))
    # Spreads the strongest directions over all heads. Directions past the table's rank are noise.
    rotation = _rotation(width)[: len(strengths)] * (strengths > 1e-3)[:, None]
    for weight in {source, target, output}:
        weight *= _RANDOM_SCALE
    parts = (*rows.split([len(source), len(target)]), columns)
    for weight, vectors in zip((source, target, output), parts, strict=True):
        weight += _COUNTED_SCALE * functional.normalize(vectors @ rotation, eps=1e-4)

    # The last layer starts by passing what it attends to straight on to the output layer.
    attention, passage = model.decoder.layers[-1].enc_attention, _COPYING_SCALE * _rotation(width)
    values = attention.ff_kv.weight.view(attention.heads, 2, -1, width)[:, 1]
    values.copy_(passage.view_as(values))
    attention.ff_out.weight.copy_(passage.T)


def _rotation(width: int) -> Tensor:
    return torch.linalg.qr(torch.randn(width, width)).Q.contiguous()


def _table(pairs: Pairs, sources: int, targets: int) -> Tensor:
    """A sparse row for each source piece, then for each target piece."""
    source, target = pairs
    places = np.arange(0, len(target.ids), -(-len(target.ids) // _MOST_TOKENS))
    pair = np.searchsorted(target.starts, places, "right") - 1
    share = (places - target.starts[pair] + 0.5) / target.lengths[pair]
    length = source.lengths[pair]
    near = (share * length).astype(np.int64) + np.arange(-_REACH, _REACH + 1)[:, None]
    inside = (near >= 0) & (near < length)
    pieces = target.ids[places]
    across = _associations(
        source.ids[(source.starts[pair] + near)[inside]],
        np.broadcast_to(pieces, near.shape)[inside],
        (sources, targets),
        _NEAR_SMOOTHING,
    )
    along = _associations(target.ids[places - 1], pieces, (targets, targets), _NEXT_SMOOTHING)
    return torch.cat([across, along]).coalesce()


def _associations(
    first: np.ndarray, second: np.ndarray, shape: tuple[int, int], smoothing: float
) -> Tensor:
    """Pointwise mutual information, where it is clearly positive."""
    cells, seen = np.unique(first.astype(np.int64) * shape[1] + second, return_counts=True)
    rows, columns = np.divmod(cells, shape[1])
    expected = np.bincount(first)[rows] * np.bincount(second)[columns] / len(first)
    values = np.log((seen + smoothing) / (expected + smoothing)).astype(np.float32)
    kept = values > _WEAKEST_ASSOCIATION
    places, strengths = map(torch.from_numpy, (np.stack([rows, columns])[:, kept], values[kept]))
    return torch.sparse_coo_tensor(places, strengths, shape, check_invariants=True)
