"""How many of a reference's names and rare words a translation has."""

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
    translations: Sequence[str], references: Sequence[str], training: Sequence[str]
) -> np.ndarray:
    """For each of WORD_KINDS: the references' words of that kind, and how many were produced.

    A name is capitalised, has a small letter, is somewhere not the first word of its line, and is
    never written in lower case. A rare word is in the training text at most RARE times.
    """
    words = WordNumbers(WORD.findall)
    trained, wanted = words.symbols(training), words.symbols(references)
    human = set(words.numbers)
    offered = words.symbols(translations)
    size = len(words.numbers)

    frequency = np.bincount(trained.values, minlength=size)
    inside = np.bincount(_not_first(trained), minlength=size) > 0
    inside[_not_first(wanted)] = True
    capitalised = [
        word[0].isupper() and not word.isupper() and word.lower() not in human
        for word in words.numbers
    ]
    kinds = {
        "names": np.array(capitalised, dtype=bool) & inside,
        "common": frequency > RARE,
        "rare": (frequency > 0) & (frequency <= RARE),
        "unseen": frequency == 0,
    }
    counts = []
    for kind in WORD_KINDS:
        ours, theirs = _only(offered, kinds[kind]), _only(wanted, kinds[kind])
        counts.append([len(theirs.values), shared_ngrams(ours, theirs, 1).sum()])
    return np.array(counts)


def _not_first(lines: Symbols) -> np.ndarray:
    starts = np.cumsum(lines.lengths) - lines.lengths
    return np.delete(lines.values, starts[lines.lengths > 0])


def _only(lines: Symbols, chosen: np.ndarray) -> Symbols:
    keep = chosen[lines.values]
    return Symbols(
        lines.values[keep], np.bincount(lines.line_numbers()[keep], minlength=len(lines.lengths))
    )
