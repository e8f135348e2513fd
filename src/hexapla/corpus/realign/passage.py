"""Decides from the text which verses of a doubtful passage go together."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexapla.corpus.realign.evidence import Evidence
from hexapla.corpus.realign.lattice import Step, likeliest_steps, supported
from hexapla.corpus.realign.stems import Integers

# The log odds against each way in which verses can correspond, before the text is seen.
_COSTS = {(1, 1): 0, (2, 1): 4.5, (1, 2): 4.5, (2, 2): 9, (3, 1): 8, (1, 3): 8}
_SKIP_COST = 5.5
_SAME_NUMBER_BONUS = 0.5
_UNRELATED_COST = 5
# In a list, one word that a translator put otherwise counts against verse after verse.
_BENEFIT_OF_DOUBT = 1.5
_SURE = 0.95
_LARGEST_BLOCK = 4


class Block(NamedTuple):
    """Places in the first Bible and in the second whose texts go together. One may be empty."""

    firsts: list[int]
    seconds: list[int]


def match_passage(
    evidence: Evidence, firsts: Integers, seconds: Integers, sound: NDArray[np.bool_]
) -> list[Block]:
    """The blocks that are sure. A verse in none of them cannot be placed.

    A place is `sound` if nothing but the text speaks against its number. A sound verse that the
    other side lacks is then likely to be omitted there, not numbered otherwise.
    """
    omitted = [
        sound[ours] & ~np.isin(ours, theirs)
        for ours, theirs in ((firsts, seconds), (seconds, firsts))
    ]
    shapes = [(a, b) for a, b in _COSTS if a <= len(firsts) and b <= len(seconds)]
    tables = evidence.tables(firsts, seconds, shapes) if shapes else {}
    if tables:
        tables[1, 1] += _SAME_NUMBER_BONUS * (firsts[:, None] == seconds) * sound[seconds]
    scores = {shape: table - _COSTS[shape] for shape, table in tables.items()}
    if scores:
        scores[1, 1] -= _COSTS[2, 1] * (1.0 * omitted[0][:, None] + omitted[1])
    steps = likeliest_steps(scores, *(np.where(side, 0.0, -_SKIP_COST) for side in omitted))
    weights = [
        tables[len(ours), len(theirs)][ours.start, theirs.start]
        + _BENEFIT_OF_DOUBT
        * (sound[firsts[ours.start]] and firsts[ours.start] == seconds[theirs.start])
        if ours and theirs
        else 0
        for ours, theirs, _ in steps
    ]
    blocks = []
    for run in _between_sure_boundaries(steps, supported(weights, _UNRELATED_COST)):
        parts = [Block(firsts[ours].tolist(), seconds[theirs].tolist()) for ours, theirs, _ in run]
        whole = Block(
            [p for part in parts for p in part.firsts], [p for part in parts for p in part.seconds]
        )
        if all(_as_numbered(part, firsts, seconds, sound) for part in parts):
            blocks += parts
        elif all(map(all, parts)) and max(map(len, whole)) <= _LARGEST_BLOCK:
            blocks.append(whole)
    return blocks


def _as_numbered(
    block: Block, firsts: Integers, seconds: Integers, sound: NDArray[np.bool_]
) -> bool:
    place, *others = {*block.firsts, *block.seconds}
    return not others and sound[place] and (place in firsts and place in seconds) == all(block)


def _between_sure_boundaries(steps: list[Step], supports: list[bool]) -> Iterator[list[Step]]:
    run = []
    for step, support in zip(steps, supports, strict=True):
        run.append((step, support))
        if step.certainty >= _SURE:
            if all(support for _, support in run):
                yield [step for step, _ in run]
            run = []
