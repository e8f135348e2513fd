"""The bootstrap over sentences, with sacreBLEU's own resamples, interval and paired test."""

import math
from collections.abc import Sequence

import numpy as np

from hexapla.evaluate.metrics import score

SEED = 12345
"""sacreBLEU's default."""
_BLOCK = 1000
_RESAMPLES_PER_COMPARISON = 80


def resamples_needed(comparisons: int) -> int:
    """Enough for a p-value to pass the correction: none can be under 1 / resamples."""
    return _BLOCK * max(math.ceil(comparisons * _RESAMPLES_PER_COMPARISON / _BLOCK), 1)


def resampled_scores(columns: Sequence[tuple[str, np.ndarray]], resamples: int) -> np.ndarray:
    """For each metric with its sentence counts, a row of scores, all on the same resamples."""
    counts = np.hstack([counts for _, counts in columns], dtype=np.float32)
    edges = np.cumsum([counts.shape[1] for _, counts in columns])[:-1]
    size, rng = len(counts), np.random.default_rng(SEED)
    blocks = []
    for _ in range(resamples // _BLOCK):
        times_drawn = np.empty((_BLOCK, size), dtype=np.float32)
        for row in times_drawn:
            row[:] = np.bincount(rng.integers(size, size=size), minlength=size)
        sums = np.split(times_drawn @ counts, edges, axis=1)
        blocks.append([score(metric, s) for (metric, _), s in zip(columns, sums, strict=True)])
    return np.hstack(blocks)


def margin(resampled: np.ndarray) -> float:
    """Half the width of the 95% interval."""
    ordered, tail = np.sort(resampled), len(resampled) // 40
    return float(ordered[-tail - 1] - ordered[tail]) / 2


def p_value(difference: float, resampled_differences: np.ndarray) -> float:
    """sacreBLEU's, but counting ties: it would give two equal systems the smallest p-value."""
    sizes = np.abs(resampled_differences)
    return (int(np.sum(sizes - sizes.mean() >= abs(difference))) + 1) / (len(sizes) + 1)


def corrected(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, after doubling: sacreBLEU's test looks at one tail, and we at both."""
    order = np.argsort(p_values)
    scaled = 2 * np.sort(p_values) * np.arange(len(p_values), 0, -1)
    return np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)].tolist()
