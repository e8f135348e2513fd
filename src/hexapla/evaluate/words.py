"""How many of a reference's names and rare words a translation has."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from hexapla.evaluate.ngrams import Symbols, WordNumbers, shared_ngrams
from hexapla.text import WORD

RARE = 5
WORD_KINDS = {
    "names": "Names",
    "common": "Common words",
    "rare": "Rare words",
    "unseen": "Unseen words",
}


def word_recall(
    translations: Sequence[str], references: Sequence[str], trained: Counter[str]
) -> dict[str, dict[str, int]]:
    """For each of WORD_KINDS: the references' words of that kind, and how many were produced.

    A name is capitalised, is not all capitals, is somewhere not the first word of a reference, and
    is never written in lower case. A rare word is in the training text at most RARE times.
    """
    words = WordNumbers(WORD.findall)
    wanted = words.symbols(references)
    written = trained.keys() | words.numbers.keys()
    offered = words.symbols(translations)

    frequency = np.array([trained[word] for word in words.numbers])
    inside = np.bincount(_not_first(wanted), minlength=len(frequency)) > 0
    capitalised = [
        word[0].isupper() and not word.isupper() and word.lower() not in written
        for word in words.numbers
    ]
    kinds = {
        "names": np.array(capitalised, dtype=bool) & inside,
        "common": frequency > RARE,
        "rare": (frequency > 0) & (frequency <= RARE),
        "unseen": frequency == 0,
    }
    counts = {}
    for kind, chosen in kinds.items():
        ours, theirs = _only(offered, chosen), _only(wanted, chosen)
        found = int(shared_ngrams(ours, theirs, 1).sum())
        counts[kind] = {"wanted": len(theirs.values), "found": found}
    return counts


def _not_first(lines: Symbols) -> np.ndarray:
    starts = np.cumsum(lines.lengths) - lines.lengths
    return np.delete(lines.values, starts[lines.lengths > 0])


def _only(lines: Symbols, chosen: np.ndarray) -> Symbols:
    keep = chosen[lines.values]
    return Symbols(
        lines.values[keep], np.bincount(lines.line_numbers()[keep], minlength=len(lines.lengths))
    )
