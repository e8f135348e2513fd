"""Fits several pairs into each row of a batch, so that little of it is padding."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hexapla.train.encoding import START
from hexapla.train.pairs import Pairs, Sentences

# The planes of a side's rows. Sentences are numbered from 1 within a row; padding is all zeros.
_PLANES = 5
IDS, POSITIONS, SENTENCES, LENGTHS, PREVIOUS_IDS = range(_PLANES)

_POOL = 512
# The CPU softmax is twice as slow at other widths.
ALIGNMENT = 32
_ROW_PERCENTILE = 98


class Rows(NamedTuple):
    """Each side has the shape (planes, rows, width)."""

    source: np.ndarray
    target: np.ndarray
    pools: np.ndarray
    """The pool that each row was filled from, in ascending order."""

    def take(self, rows: np.ndarray) -> "Rows":
        return Rows(self.source[:, rows], self.target[:, rows], self.pools[rows])


def row_widths(pairs: Pairs) -> np.ndarray:
    """The source and target widths of an ordinary row.

    Attention costs more in wider rows, so they are just wide enough for nearly all pairs. They
    keep the ratio of the two sides' lengths, so that both sides fill up together.
    """
    means = pairs.lengths.mean(1)
    scale = np.percentile((pairs.lengths / means[:, None]).max(0), _ROW_PERCENTILE)
    return np.maximum(1, np.rint(means * scale / ALIGNMENT)).astype(np.int64) * ALIGNMENT


def pack(
    pairs: Pairs, widths: np.ndarray, random: np.random.Generator, pool: int | None = None
) -> Iterator[Rows]:
    """Every pair once: in rows of `widths` or, if too long, of two, four or more times that.

    A row is filled from one random pool of `pool` pairs.
    """
    lengths = pairs.lengths
    doublings = np.ceil(np.log2((lengths / widths[:, None]).max(0))).clip(min=0).astype(np.int64)
    for doubling in np.unique(doublings):
        members = random.permutation(np.flatnonzero(doublings == doubling))
        room = widths << doubling
        size = min(pool or _POOL, len(members))
        order, opens_row = _fill_rows(lengths[:, members], room, size)
        source, target = (
            _lay_out(side, members[order], opens_row, width)
            for side, width in zip(pairs, room, strict=True)
        )
        yield Rows(source, target, np.flatnonzero(opens_row) // size)


def _fill_rows(lengths: np.ndarray, room: np.ndarray, pool: int) -> tuple[np.ndarray, np.ndarray]:
    """Always adds the largest pair that fits the open row, in all pools at once.

    Gives the pairs in the order of their rows, and whether each is the first of its row.
    """
    count = lengths.shape[1]
    padded = np.pad(lengths, ((0, 0), (0, -count % pool))).astype(np.int16).reshape(2, -1, pool)
    ranking = np.argsort(-(padded / room[:, None, None]).sum(0), kind="stable")
    source, target = np.take_along_axis(padded, ranking[None], 2)
    pools = np.arange(len(source))
    free = np.zeros((2, len(pools)), np.int16)
    waiting = np.ones_like(source, bool)
    order, opens_row = np.empty_like(ranking), np.empty_like(waiting)
    for turn in range(pool):
        fits = waiting & (source <= free[0, :, None]) & (target <= free[1, :, None])
        full = ~(fits & (source > 0)).any(1)
        free[:, full] = room[:, None]
        chosen = np.where(full, waiting.argmax(1), fits.argmax(1))
        free -= np.stack([source[pools, chosen], target[pools, chosen]])
        waiting[pools, chosen] = False
        order[:, turn], opens_row[:, turn] = pools * pool + ranking[pools, chosen], full
    real = order < count
    return order[real], opens_row[real]


def _lay_out(side: Sentences, order: np.ndarray, opens_row: np.ndarray, width: int) -> np.ndarray:
    lengths = side.lengths[order]
    rows = opens_row.cumsum() - 1
    first_of_row = np.flatnonzero(opens_row)[rows]
    before = lengths.cumsum() - lengths
    positions = np.arange(lengths.sum()) - before.repeat(lengths)
    places = (rows * width + before - before[first_of_row]).repeat(lengths) + positions
    ids = side.ids[side.starts[order].repeat(lengths) + positions]
    planes = np.zeros((_PLANES, (rows[-1] + 1) * width), np.int32)
    planes[IDS, places] = ids
    planes[POSITIONS, places] = positions
    planes[SENTENCES, places] = (np.arange(len(order)) - first_of_row + 1).repeat(lengths)
    planes[LENGTHS, places] = lengths.repeat(lengths)
    planes[PREVIOUS_IDS, places] = np.where(positions == 0, START, np.roll(ids, 1))
    return planes.reshape(_PLANES, -1, width)
