"""A seeded sample of a stream of lines."""

import heapq
import random
from collections.abc import Iterable


def sample_lines(lines: Iterable[str], count: int, seed: int) -> list[str]:
    """`count` lines in random order, or all if there are fewer. Only these are held in memory.

    Each line draws a number and the lowest win, so a smaller sample begins every larger one.
    """
    draw = random.Random(seed).random
    return heapq.nsmallest(count, lines, key=lambda _: draw())
