"""The settings that drop poor training pairs from mined parallel text."""

from pydantic import Field

from hexapla.config.fields import Settings


class PairFilter(Settings):
    length_ratio: float | None = Field(None, gt=1)
    """Drops a training pair if one side has more than this many times the other's characters."""
    copies: bool = False
    """Drops a training pair whose sides are the same but for case, spacing and punctuation."""
    alignment: float | None = Field(None, gt=0, lt=1)
    """Drops a training pair whose word alignment score, from 0 to 1, is lower."""
