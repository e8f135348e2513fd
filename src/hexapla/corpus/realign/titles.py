"""Finds the Bibles that keep a Psalm's title inside its first verse, and numbers that verse 0-1."""

from collections.abc import Mapping
from math import log

import numpy as np

from hexapla.corpus.realign.stems import stems_of
from hexapla.sources.bible.verses import TITLE, Span

_UNTITLED = {1, 2, 10, 33, 43, 71, 91, *range(93, 98), 99, *range(104, 108), *range(111, 120)}
_UNTITLED |= {135, 136, 137, *range(146, 151)}
_ENOUGH_PSALMS = 30

Bible = Mapping[Span, str]


def mark_titles(bible: Bible, others: list[Bible]) -> dict[Span, str]:
    psalms = _psalms(bible)
    titled = {span.chapter for span in psalms if span.first == TITLE}
    openings = {s for s in psalms if s.first == 1 and s.chapter not in titled | _UNTITLED}
    if len(openings) >= _ENOUGH_PSALMS:
        inside = _share_a_rare_word(psalms, openings)
    else:
        inside = sum(_length_favours_titles(bible, openings, other) for other in others) > 0
    marked = {span: span._replace(first=TITLE) for span in openings if inside}
    return {marked.get(span, span): text for span, text in bible.items()}


def _psalms(bible: Bible) -> dict[Span, str]:
    return {span: text for span, text in bible.items() if span.book == "PSA" and text}


def _share_a_rare_word(psalms: Bible, openings: set[Span]) -> bool:
    """Over half of the titles name David, whom the Psalms themselves hardly mention."""
    stems = stems_of(list(psalms.values()))
    is_opening = np.array([span in openings for span in psalms])[stems.verse]
    here = np.bincount(stems.item[is_opening], minlength=stems.item.max(initial=0) + 1) / len(
        openings
    )
    elsewhere = np.bincount(stems.item[~is_opening], minlength=len(here))
    rare = elsewhere < 0.03 * (len(psalms) - len(openings))
    return bool(np.any((here >= 0.3) & rare))


def _length_favours_titles(bible: Bible, openings: set[Span], other: Bible) -> float:
    """Positive if the first verses are as long as the other's with its titles, not without."""
    compared = {
        span: (len(bible[span]), len(other[span]), len(other[title]))
        for span in openings
        if other.get(span) and other.get(title := span._replace(first=TITLE, last=TITLE))
    }
    if not compared:
        return 0
    shared = [span for span, text in bible.items() if text and span.first > 1 and other.get(span)]
    # The same addition to both sides keeps a few short verses from setting the ratio.
    ours, theirs = (200 + sum(len(side[span]) for span in shared) for side in (bible, other))
    return sum(
        abs(log(length * theirs / ours / verse))
        - abs(log(length * theirs / ours / (verse + title)))
        for length, verse, title in compared.values()
    )
