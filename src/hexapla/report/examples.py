"""The sentences that the page lets a reader compare: all of them, or as many as fit."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hexapla.direction import Direction
from hexapla.evaluate.metrics import score
from hexapla.evaluate.results import DirectionResults, Pivoted, SetResults, System
from hexapla.files import read_lines
from hexapla.layout import Condition, Layout
from hexapla.report.wording import arrow

MAX_BYTES = 7_000_000


def examples(
    layout: Layout, directions: Sequence[DirectionResults], max_bytes: int = MAX_BYTES
) -> list[dict[str, Any]]:
    """What page/examples.js reads. Sets have equal shares, and a small one passes on the rest."""
    sets = [(results, found) for results in directions for found in results.reported]
    chosen: dict[tuple[Direction, str], dict[str, Any]] = {}
    for results, found in sorted(
        sets, key=lambda both: len(both[1].statistics) * len(both[1].places)
    ):
        texts = {system: _translations(layout, found, system) for system in found.statistics}
        columns = [found.places, found.sources, found.references, *texts.values()]
        size = sum(len('", "'.join(column).encode()) for column in columns)
        kept = min(max_bytes / (len(sets) - len(chosen)) / size, 1)
        max_bytes -= int(kept * size)
        total = len(found.places)
        lines = np.linspace(0, total - 1, max(int(kept * total), 1)).round().astype(int).tolist()
        chosen[results.direction, found.name] = _describe(results, found, texts, lines)
    return [chosen[results.direction, found.name] for results, found in sets]


def _describe(
    results: DirectionResults, found: SetResults, texts: dict[System, list[str]], lines: list[int]
) -> dict[str, Any]:
    systems = sorted(texts, key=lambda system: system != results.featured)
    return {
        "name": f"{arrow(results.direction)}, {found.name}",
        "direction": str(results.direction),
        "total": len(found.places),
        "places": [found.places[line] for line in lines],
        "sources": [found.sources[line] for line in lines],
        "references": [found.references[line] for line in lines],
        "systems": [
            {
                "name": _name(results, system),
                "lines": [texts[system][line] for line in lines],
                "chrf": score("chrf", found.statistics[system]["chrf"][lines])
                .round()
                .astype(int)
                .tolist(),
            }
            for system in systems
        ],
    }


def _translations(layout: Layout, found: SetResults, system: System) -> list[str]:
    if isinstance(system, Pivoted):
        return list(read_lines(layout.translation(system.condition, found.name, pivoted=True)))
    if isinstance(system, Condition):
        return list(read_lines(layout.translation(system, found.name)))
    return found.floors[system]


def _name(results: DirectionResults, system: System) -> str:
    if isinstance(system, Pivoted):
        return f"{results.label(system.condition)}, through a pivot"
    return results.label(system) if isinstance(system, Condition) else system
