"""Measures the confidence and the placing of markers, on a condition's held-out verses.

python -m benchmarks.drafting RESULTS CONDITION SET...
"""

import random
import sys
from pathlib import Path

import numpy as np

from hexapla.corpus.examples import Example, read_set
from hexapla.corpus.word_alignment import WordAligner
from hexapla.decode.translator import Translator
from hexapla.draft.placing import place_cuts
from hexapla.evaluate.metrics import score, sentence_statistics
from hexapla.layout import Condition, Layout
from hexapla.text import tokens

VERSES = 1000
VERSES_IN_A_BOOK = 100


def ranks(values: np.ndarray) -> np.ndarray:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - counts / 2)[places]


def boundaries_found(verses: list[Example], drafts: list[str], ending: str) -> tuple[float, float]:
    """Joins verses in twos. How often is the join found in the reference, with and without links?

    `ending` is the punctuation to take off the first verse, which would give the place away.
    """
    alone = [
        (v.first.rstrip(ending), d.rstrip(ending)) for v, d in zip(verses, drafts, strict=True)
    ]
    found = []
    for start in range(0, len(verses), VERSES_IN_A_BOOK):
        book = verses[start : start + VERSES_IN_A_BOOK]
        cases = []
        for one, other in zip(book[::2], book[1::2], strict=False):
            source, target = (f"{text.rstrip(ending)} " for text in (one.first, one.second))
            cases.append((source + other.first, target + other.second, len(source), len(target)))
        pairs = [case[:2] for case in cases] + alone[start : start + VERSES_IN_A_BOOK]
        aligner = WordAligner.train((tokens(a), tokens(b)) for a, b in pairs)
        for source, target, cut, right in cases:
            links = aligner.align(tokens(source), tokens(target))
            found.append([place_cuts(source, [cut], target, x) == [right] for x in (links, [])])
    return tuple(np.mean(found, axis=0))


def main(results: str, name: str, *sets: str) -> None:
    layout, condition = Layout(Path(results)), Condition.parse(name)
    translator = Translator(layout.model(condition))
    for set_name in sets:
        verses = read_set(layout, condition.direction, set_name)
        verses = random.Random(1).sample(verses, min(VERSES, len(verses)))
        best = [found[0] for found in translator.alternatives([v.first for v in verses], 1)]
        drafts = [translation.text for translation in best]
        counts = sentence_statistics(drafts, [v.second for v in verses], ["chrf"])["chrf"]
        confidences = np.exp([translation.score for translation in best])
        spearman = np.corrcoef(ranks(confidences), ranks(score("chrf", counts)))[0, 1]
        print(f"{set_name}, {len(verses)} verses: Spearman {spearman:.2f}")
        for label, ending in (("punctuated", ""), ("unpunctuated", ".,;:!?”’")):
            linked, unlinked = boundaries_found(verses, drafts, ending)
            print(f"  {label} joins found: {linked:.0%}, or {unlinked:.0%} without links")


if __name__ == "__main__":
    main(*sys.argv[1:])
