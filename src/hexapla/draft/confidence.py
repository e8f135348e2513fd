"""How far a translation can be trusted."""

import math
from collections.abc import Sequence

from hexapla.decode.translation import Translation

ALTERNATIVES = 1


def confidence(source: str, alternatives: Sequence[Translation]) -> float:
    """From 0 to 1, for the first of the alternatives."""
    return math.exp(alternatives[0].score)
