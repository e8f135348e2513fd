"""Finds the versification that a Bible follows, and renumbers it as English Bibles are."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from hexapla.sources.bible.books import PROTESTANT_BOOKS, is_scripture
from hexapla.sources.bible.verses import Chapter, Span, last_verses, overlapping
from hexapla.sources.bible.versification import VERSIFICATIONS, Versification, versification_named
from hexapla.sources.notes import Note

# English Bibles differ among themselves on where these chapters end.
_ALSO_ENGLISH = {("3JN", 1): 14, ("REV", 12): 17}
# One short chapter that happens to end where another versification's does is no evidence.
_HEAD_START = 1.5


def infer_versifications(
    spans: Iterable[Span], presumed: Versification
) -> dict[Chapter, Versification]:
    """Each chapter's versification: the presumed one, unless the verse counts show another."""
    books: dict[str, dict[Chapter, int]] = defaultdict(dict)
    for chapter, last in last_verses(spans).items():
        books[chapter[0]][chapter] = last
    chosen: dict[Chapter, Versification] = {}
    for book, counts in books.items():
        if book not in PROTESTANT_BOOKS or all(_fits(presumed, *item) for item in counts.items()):
            chosen |= dict.fromkeys(counts, presumed)
            continue
        known = [presumed, *map(versification_named, ("english", *VERSIFICATIONS))]
        scores = [_agreement(each, counts) + _HEAD_START * (each is presumed) for each in known]
        ranks = sorted(range(len(known)), key=lambda index: -scores[index])
        chosen |= _infer_book(counts, [known[index] for index in ranks])
    return chosen


def _fits(versification: Versification, chapter: Chapter, last: int) -> bool:
    if versification.name == "english" and _ALSO_ENGLISH.get(chapter) == last:
        return True
    return versification.last_verse.get(chapter, 0) == last


def _agreement(versification: Versification, counts: Mapping[Chapter, int]) -> int:
    """A chapter that is too short may be unfinished, so only one too long counts against."""
    fitting = sum(_fits(versification, *item) for item in counts.items())
    too_long = sum(last > versification.last_verse.get(c, 0) for c, last in counts.items())
    return fitting - 2 * too_long


def _infer_book(
    counts: Mapping[Chapter, int], ranked: list[Versification]
) -> dict[Chapter, Versification]:
    """The best versification for the book, but another for the chapters that only it fits."""
    best = ranked[0]
    book = next(iter(counts))[0]
    chosen = dict.fromkeys(counts, best)
    settled = {chapter for chapter, last in counts.items() if _fits(best, chapter, last)}
    links = _chapter_links(book, best)
    for other in ranked[1:]:
        candidates = [c for c, last in counts.items() if c not in settled and _fits(other, c, last)]
        both = links | _chapter_links(book, other) if candidates else links
        for chapter in candidates:
            group = {chapter}
            while joined := [link for link in both if link & group and not link <= group]:
                group = group.union(*joined)
            if all(
                _fits(other, c, counts.get(c, 0)) and chosen.get(c, best) is best for c in group
            ):
                chosen |= dict.fromkeys(group & counts.keys(), other)
                settled |= group
    return chosen


def _chapter_links(book: str, versification: Versification) -> set[frozenset[Chapter]]:
    """The chapters that trade verses, and so must change versification together."""
    english = versification_named("english")
    links = {
        frozenset((verse[:2], *(new[:2] for new in versification.convert(verse, english))))
        for verse in (*versification.to_original, *english.from_original)
        if verse.book == book and verse.first <= versification.last_verse.get(verse[:2], 0)
    }
    return {link for link in links if len(link) > 1}


def to_english(
    verses: Mapping[Span, str], versifications: Mapping[Chapter, Versification]
) -> tuple[dict[Span, str], list[Note]]:
    """Renumbers verses, which are in order. Those that English counts as one are joined."""
    english = versification_named("english")
    moved, notes, renumbered = [], [], {}
    for span, text in verses.items():
        versification = versifications[span[:2]]
        if versification is english or span.book not in PROTESTANT_BOOKS:
            moved.append((span, text))
            continue
        new = versification.convert(span, english)
        if new[0][:2] != new[-1][:2]:
            notes.append(Note("verse lies in two English chapters", str(span), text))
            moved += [(verse, "") for verse in new]
            continue
        moved.append((new[0]._replace(last=new[-1].last), text))
        if moved[-1][0] != span:
            renumbered[span[:2]] = versification.name
    for (book, chapter), name in renumbered.items():
        notes.append(Note("chapter renumbered as in English", f"{book} {chapter}", name, False))
    joined = {}
    for cover, members in overlapping(span for span, _ in moved):
        if max(members) - min(members) < len(members):
            joined[cover] = " ".join(filter(None, (moved[index][1] for index in sorted(members))))
        else:
            reason = "verses far apart take the same English number"
            notes += [Note(reason, str(cover), moved[index][1]) for index in members]
    return joined, notes


def misnumbered_chapters(lasts: Mapping[Chapter, int]) -> dict[Chapter, str]:
    """The chapters that do not end as in English Bibles, each with the two counts.

    One with under half its verses is taken to be unfinished, not numbered otherwise.
    """
    english = versification_named("english")
    return {
        chapter: f"{last} verses, where English Bibles have {expected}"
        for chapter, last in lasts.items()
        if not _fits(english, chapter, last)
        and is_scripture(chapter[0])
        and 2 * last >= (expected := english.last_verse.get(chapter, 0))
    }
