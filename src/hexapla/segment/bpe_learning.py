"""Learning BPE merges with subword-nmt.

Its `learn_bpe` spends most of its time scanning and copying the table of pairs to find the next
merge. Here a heap finds it, and the library does the counting and merging. The merges are the same.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping

from subword_nmt.learn_bpe import get_pair_statistics, replace_pair, update_pair_statistics

from hexapla.segment.bpe import blocks
from hexapla.sources.garbage import no_cycle_collection

_LEAST_FREQUENCY = 2


class _LastFirst(tuple[str, ...]):
    """Of equally frequent pairs, subword-nmt takes the last in alphabetical order."""

    __slots__ = ()
    __lt__ = tuple.__gt__


@no_cycle_collection()
def learn_merges(words: Mapping[str, int], count: int) -> list[str]:
    """Lines of a codes file: `count` of them, or fewer if no other pair occurs twice."""
    if not count:
        return []
    frequencies: Counter[tuple[str, ...]] = Counter()
    for word, frequency in words.items():
        for block in blocks(word):
            frequencies[tuple(block)] += frequency
    vocabulary = list(frequencies.items())
    pairs, places = get_pair_statistics(vocabulary)
    queue = [(-frequency, _LastFirst(pair)) for pair, frequency in pairs.items()]
    heapq.heapify(queue)
    merges: list[str] = []
    while queue and len(merges) < count:
        priority, best = heapq.heappop(queue)
        if pairs[best] < _LEAST_FREQUENCY:
            continue
        if pairs[best] < -priority:  # Other merges have made it rarer since it was queued.
            heapq.heappush(queue, (-pairs[best], best))
            continue
        merges.append(" ".join(best))
        changes: defaultdict[tuple[str, str], int] = defaultdict(int)
        update_pair_statistics(best, replace_pair(best, vocabulary, places), changes, places)
        for pair, change in changes.items():
            pairs[pair] += change
            if change > 0 and pairs[pair] >= _LEAST_FREQUENCY:
                heapq.heappush(queue, (-pairs[pair], _LastFirst(pair)))
        pairs[best] = 0
    return merges
