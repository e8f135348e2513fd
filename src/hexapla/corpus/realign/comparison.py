"""Compares two Bibles verse by verse, and renumbers one of them where they disagree."""

from collections.abc import Iterator, Mapping
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from hexapla.corpus.realign.evidence import SHIFTS, Evidence
from hexapla.corpus.realign.passage import Block, match_passage
from hexapla.sources.bible.numbering import misnumbered_chapters
from hexapla.sources.bible.verses import TITLE, Chapter, Span, last_verses, overlapping
from hexapla.sources.notes import Note

REALIGNED = "verse realigned from the text"
LEFT_OUT = "verse could not be aligned"

# A chapter is looked at closely when a run of its verses has this much evidence against it.
_SUSPICION = 5
# Where fewer verses than this share are above suspicion, the evidence is learnt again from them.
_MOSTLY = 0.85
_LONGEST_PASSAGE = 500

Verses = list[tuple[Span, str]]


def realign(
    bible: Mapping[Span, str], anchor: Mapping[Span, str], books: set[str]
) -> tuple[Verses, list[Note]]:
    """These books of `bible`, numbered as `anchor` numbers the same text, and what changed.

    A place is the smallest span that cuts no verse or range of either.
    """
    own_books = {span.book for span in bible}
    anchor = {span: text for span, text in anchor.items() if span.book in own_books}
    verses = [verse for side in (bible, anchor) for verse in side.items() if verse[1]]
    boundary = sum(map(bool, bible.values()))
    places = overlapping(span for span, _ in verses)
    covers = [cover for cover, _ in places]
    ours: list[Verses] = [[] for _ in places]
    theirs: list[Verses] = [[] for _ in places]
    texts = [""] * len(places), [""] * len(places)
    for place, (_, members) in enumerate(places):
        for index in members:
            side = index >= boundary
            (ours, theirs)[side][place].append(verses[index])
            texts[side][place] += f" {verses[index][1]}"
    evidence = Evidence(*texts)
    present = [np.array(list(map(bool, side))) for side in texts]
    unsound = _unsound_chapters(bible, anchor)
    sound = np.array([cover[:2] not in unsound or cover.last == TITLE for cover in covers])
    shared = present[0] & present[1]
    evidence.learn(shared & sound)
    # The verses that a chapter lacks may be packed into the nearest verse of the next.
    doubted = {(book, chapter + step) for book, chapter in unsound for step in (-1, 0, 1)}
    doubted |= _suspect_chapters(covers, evidence, shared)
    agreed = shared & np.array([cover[:2] not in doubted for cover in covers])
    if 0 < agreed.sum() < _MOSTLY * shared.sum():
        evidence.learn(agreed)
        doubted |= _suspect_chapters(covers, evidence, shared)
    notes = []
    for passage in _passages(covers, {chapter for chapter in doubted if chapter[0] in books}):
        firsts, seconds = (passage[side[passage]] for side in present)
        unplaced = {place: ours[place] for place in firsts.tolist()}
        for block in match_passage(evidence, firsts, seconds, sound):
            if block.firsts and (placed := _place(block, ours, theirs)):
                old = [verse for place in block.firsts for verse in unplaced.pop(place)]
                if placed != old:
                    notes += [Note(REALIGNED, str(s), f"now {placed[0][0]}", False) for s, _ in old]
                for place in block.firsts:
                    ours[place] = placed if place == block.firsts[0] else []
        for place, lost in unplaced.items():
            notes += [Note(LEFT_OUT, str(span), text) for span, text in lost]
            ours[place] = []
    return [verse for place in ours for verse in place if verse[0].book in books], notes


def _place(block: Block, ours: list[Verses], theirs: list[Verses]) -> Verses:
    """Our verses of a block under the anchor's numbers, or none if those cross a chapter's end."""
    verses = [verse for place in block.firsts for verse in ours[place]]
    if block.firsts == block.seconds[:1] == block.seconds or not block.seconds:
        return verses
    start, end = theirs[block.seconds[0]][0][0], theirs[block.seconds[-1]][-1][0]
    if start[:2] != end[:2]:
        return []
    has_title = verses[0][0].first == TITLE and start.first == 1
    span = start._replace(first=TITLE if has_title else start.first, last=end.last)
    return [(span, " ".join(text for _, text in verses))]


def _unsound_chapters(bible: Mapping[Span, str], anchor: Mapping[Span, str]) -> set[Chapter]:
    """The chapters that fit no versification, unless both Bibles end them alike."""
    ours, theirs = _chapter_ends(bible), _chapter_ends(anchor)
    misnumbered = misnumbered_chapters(ours) | misnumbered_chapters(theirs)
    return {chapter for chapter in misnumbered if ours.get(chapter) != theirs.get(chapter)}


def _chapter_ends(bible: Mapping[Span, str]) -> dict[Chapter, int]:
    """One empty verse at the end is an omission. Several pad a shorter chapter to a template."""
    marked, written = last_verses(bible), last_verses(span for span, text in bible.items() if text)
    return marked | {
        chapter: last for chapter, last in written.items() if marked[chapter] - last > 1
    }


def _suspect_chapters(
    covers: list[Span], evidence: Evidence, shared: NDArray[np.bool_]
) -> set[Chapter]:
    """The chapters where some verses would pair better with their neighbours, or with nothing."""
    as_numbered = evidence.shifted(0)
    suspect = np.zeros(len(covers), dtype=bool)
    for shift in SHIFTS:
        gain = np.nan_to_num((evidence.shifted(shift) if shift else 0) - as_numbered)
        total = np.cumsum(gain)
        suspect |= (gain > 0) & (total - np.minimum.accumulate(np.minimum(total, 0)) > _SUSPICION)
    # A verse that one side lacks may be inside its neighbour there.
    beside_shared = ~shared & (np.roll(shared, 1) | np.roll(shared, -1))
    return {covers[place][:2] for place in np.flatnonzero(suspect)} | {
        covers[place][:2] for place in np.flatnonzero(beside_shared) if covers[place].last != TITLE
    }


def _passages(covers: list[Span], chapters: set[Chapter]) -> Iterator[NDArray[np.int64]]:
    """The places of each run of these chapters within a book, since verses cross between them."""
    run: list[int] = []
    for chapter, places in groupby(range(len(covers)), key=lambda place: covers[place][:2]):
        is_over = chapter not in chapters or len(run) > _LONGEST_PASSAGE
        if run and (is_over or covers[run[0]].book != chapter[0]):
            yield np.array(run)
            run = []
        if chapter in chapters:
            run += places
    if run:
        yield np.array(run)
