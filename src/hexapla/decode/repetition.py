"""Tells a translation that is stuck in a loop from one whose source repeats itself."""

from collections.abc import Sequence

_FEWEST_TURNS = 4
_FEWEST_PIECES = 8


def runaway_start(output: Sequence[str], source: Sequence[str]) -> int | None:
    """Where a loop's second turn begins, if it turns more often than the source explains."""
    if len(output) - len(set(output)) < _FEWEST_PIECES - 2:
        return None
    for period in range(1, len(output) // _FEWEST_TURNS + 1):
        run = 0
        for index in range(period, len(output)):
            run = run + 1 if output[index] == output[index - period] else 0
            if run + period >= max(_FEWEST_PIECES, _FEWEST_TURNS * period) and (
                run // period > max(map(source.count, source))
            ):
                return index + 1 - run
    return None
