"""Finds the likeliest way through two runs of verses, and how sure each step of it is."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from hexapla.corpus.realign.evidence import Floats

Shape = tuple[int, int]


class Step(NamedTuple):
    """Verses that translate each other, or one verse that the other side lacks."""

    firsts: range
    seconds: range
    certainty: float
    """The probability that both sides have a boundary where this step ends."""


def likeliest_steps(
    scores: Mapping[Shape, Floats], skip_first: Floats, skip_second: Floats
) -> list[Step]:
    """`scores[a, b][i, j]` is the log weight of a verses from i against b verses from j."""
    rows, columns = len(skip_first), len(skip_second)
    before = _forward(scores, skip_first, skip_second)
    mirrored = {shape: table[::-1, ::-1] for shape, table in scores.items()}
    after = _forward(mirrored, skip_first[::-1], skip_second[::-1])[::-1, ::-1]
    steps, i, j = [], 0, 0
    while i < rows or j < columns:
        options = {(a, b): t[i, j] for (a, b), t in scores.items() if i < len(t) and j < t.shape[1]}
        options |= {(1, 0): skip_first[i]} if i < rows else {}
        options |= {(0, 1): skip_second[j]} if j < columns else {}
        _, (a, b) = max((score + after[i + a, j + b], (a, b)) for (a, b), score in options.items())
        certainty = np.exp(before[i + a, j + b] + after[i + a, j + b] - after[0, 0])
        steps.append(Step(range(i, i + a), range(j, j + b), certainty))
        i, j = i + a, j + b
    return steps


def _forward(scores: Mapping[Shape, Floats], skip_first: Floats, skip_second: Floats) -> Floats:
    """The log of the summed weights of all ways to reach each pair of boundaries."""
    skipped = np.concatenate([[0], np.cumsum(skip_second)])
    total = np.empty((len(skip_first) + 1, len(skipped)))
    total[0] = skipped
    for i in range(1, len(total)):
        row = total[i - 1] + skip_first[i - 1]
        for (a, b), table in scores.items():
            if a <= i:
                row[b:] = np.logaddexp(row[b:], total[i - a, :-b] + table[i - a])
        total[i] = np.logaddexp.accumulate(row - skipped) + skipped
    return total


def supported(evidence: list[float], switch_cost: float) -> list[bool]:
    """False within each stretch whose evidence against outweighs the cost of going in and out."""
    lead, leads = switch_cost, []  # How far being supported is ahead of not being so.
    for each in evidence:
        lead = min(max(lead, -switch_cost), switch_cost) + each
        leads.append(lead)
    state, states = True, []
    for lead in reversed(leads):
        state = lead >= -switch_cost if state else lead > switch_cost
        states.append(state)
    return states[::-1]
