"""Learns which stems translate each other, from two Bibles that mostly agree on their numbers."""

import numpy as np
from numpy.typing import NDArray

from hexapla.corpus.realign.stems import STEM_BITS, Integers, Occurrences, counted, matches

_FEWEST_VERSES = 3
_LEAST_DICE = 0.2
# A stem in more verses than this says little, and its many pairs would take most of the time.
_COMMON_SHARE, _COMMON_AT_LEAST = 0.015, 60
_MOST_STEMS_IN_A_VERSE = 200


def linked(
    first: Occurrences, second: Occurrences, shared: NDArray[np.bool_]
) -> tuple[Occurrences, Occurrences]:
    """The stems of each side, replaced by the numbers of their links to the other's.

    Links are learnt from the verses that are `shared`.
    """
    (first, first_counts), (second, second_counts) = (
        _telling(first, shared),
        _telling(second, shared),
    )
    known = first.where(shared[first.verse])
    left, right = matches(known.verse, second.verse)
    pairs, together = counted(known.item[left] << STEM_BITS | second.item[right])
    pairs, together = pairs[together >= _FEWEST_VERSES], together[together >= _FEWEST_VERSES]
    ours, theirs = pairs >> STEM_BITS, pairs & (2**STEM_BITS - 1)
    dice = 2 * together / (first_counts[ours] + second_counts[theirs])
    ranked = np.argsort(-dice, kind="stable")[: np.count_nonzero(dice >= _LEAST_DICE)]
    best = [ranked[np.unique(side[ranked], return_index=True)[1]] for side in (ours, theirs)]
    links = np.intersect1d(best[0], best[1])
    return _as_links(first, ours[links]), _as_links(second, theirs[links])


def _telling(stems: Occurrences, shared: NDArray[np.bool_]) -> tuple[Occurrences, Integers]:
    """The stems that are neither too rare to link nor too common to tell verses apart."""
    counts = np.bincount(stems.item[shared[stems.verse]], minlength=2**STEM_BITS)
    frequency = counts[stems.item]
    limit = max(_COMMON_SHARE * shared.sum(), _COMMON_AT_LEAST)
    stems = stems.where((frequency >= _FEWEST_VERSES) & (frequency <= limit))
    return stems.where(np.bincount(stems.verse)[stems.verse] <= _MOST_STEMS_IN_A_VERSE), counts


def _as_links(stems: Occurrences, stem_of_link: Integers) -> Occurrences:
    link_of_stem = np.full(2**STEM_BITS, -1, dtype=np.int32)
    link_of_stem[stem_of_link] = np.arange(len(stem_of_link))
    links = link_of_stem[stems.item]
    return Occurrences.of(stems.verse[links >= 0], links[links >= 0].astype(np.int64))
