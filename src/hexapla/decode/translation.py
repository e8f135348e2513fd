"""A translation with its score, and how those of a text's parts make those of the whole."""

from collections.abc import Sequence
from typing import NamedTuple


class Translation(NamedTuple):
    text: str
    score: float
    """The mean log-probability of the pieces: 0 is certain, and lower is less sure."""
    pieces: list[str]


def joined(parts: Sequence[list[Translation]], count: int, space: str) -> list[Translation]:
    """The best translation of every part, then the best that differ from it in one part."""
    best = [part[0] for part in parts]
    weights = [len(part.pieces) for part in best]
    changes = sorted(
        ((part[0].score - other.score) * weights[place], place, other)
        for place, part in enumerate(parts)
        for other in part[1:]
    )
    choices = [best]
    choices += [[*best[:at], other, *best[at + 1 :]] for _, at, other in changes[: count - 1]]
    different: dict[str, Translation] = {}
    for choice in choices:
        text = space.join(part.text for part in choice)
        total = sum(part.score * weight for part, weight in zip(choice, weights, strict=True))
        pieces = [piece for part in choice for piece in part.pieces]
        different.setdefault(text, Translation(text, total / max(sum(weights), 1), pieces))
    return list(different.values())
