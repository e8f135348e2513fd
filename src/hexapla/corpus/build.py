"""Builds each language pair's training, dev and test sets from the extracted sources."""

import itertools
from collections.abc import Iterator

from hexapla.config.bibles import BibleSource
from hexapla.config.project import Project
from hexapla.config.sources import OutsideSet, ParallelSource
from hexapla.corpus.bible_alignment import pair_bibles, pair_verses, read_aligned
from hexapla.corpus.editions import scored_editions
from hexapla.corpus.examples import Example, write_set
from hexapla.corpus.filtering import filter_pairs
from hexapla.corpus.leaks import LEAK, LeakGuard
from hexapla.corpus.parallel import read_aligned_lines, split_parallel
from hexapla.corpus.split import set_of_span, verse_references
from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.layout import DEV_BOOKS, TEST_BOOKS, TRAIN, Layout, has_bibles, scored_sets
from hexapla.sources.garbage import no_cycle_collection
from hexapla.sources.notes import Note, write_notes
from hexapla.text import respell

NOTES = "notes.json"

# A line with the name of its set, or the reason why it is in none.
Placed = tuple[str, Example] | Note


@no_cycle_collection()
def hold_out(project: Project, layout: Layout) -> None:
    """Writes what any language pair holds out, so that no other pair can train on it."""
    lines = [
        text
        for line, set_name in split_parallel(project, layout)
        if set_name != TRAIN
        for text in line.texts.values()
    ]
    for name, source in project.sources_of(OutsideSet).items():
        for line in read_aligned_lines(layout, name, source):
            # An outside set keeps its own spelling, and training text has the project's.
            for language, text in line.texts.items():
                lines += text, respell(text, project.language(language).spelling)
    verses: set[str] = set()
    bibles = {
        name: read_aligned(layout.aligned_bibles, name) for name in project.sources_of(BibleSource)
    }
    scored = [bibles[name] for name in scored_editions(project).values()]
    for first, second in itertools.combinations(scored, 2):
        for span, *texts in pair_verses(first, second)[0]:
            if set_of_span(span, project.split) != TRAIN:
                verses.update(verse_references(span))
                lines += texts
    for bible in bibles.values():
        lines += (
            text for span, text in bible.items() if not verses.isdisjoint(verse_references(span))
        )
    LeakGuard.of(lines, verses).save(layout.held_out)


@no_cycle_collection()
def build_corpus(project: Project, layout: Layout, pair: Direction) -> None:
    pair = pair.pair
    guard = LeakGuard.load(layout.held_out)
    sets: dict[str, list[Example]] = {name: [] for name in (TRAIN, *scored_sets(project, pair))}
    notes = []
    for placed in itertools.chain(
        _verses(project, layout, pair, guard), _lines(project, layout, pair, guard)
    ):
        if isinstance(placed, Note):
            notes.append(placed)
        elif placed[1].first and placed[1].second:
            sets[placed[0]].append(placed[1])
        else:
            notes.append(placed[1].note("one side is empty"))
    sets[TRAIN], filtered = filter_pairs(sets[TRAIN], project.sources_of(ParallelSource, *pair))
    for name in scored_sets(project, pair):
        if not sets[name]:
            raise HexaplaError(_why_empty(project, pair, name, sum(map(len, sets.values()))))
    for name, examples in sets.items():
        write_set(layout, pair, name, examples)
    write_notes(layout.corpus(pair) / NOTES, notes + filtered)


def _verses(
    project: Project, layout: Layout, pair: Direction, guard: LeakGuard
) -> Iterator[Placed]:
    """Every pairing of the two languages' Bibles. Only the scored editions give held-out sets."""
    scored = tuple(map(scored_editions(project).get, pair))
    seen = set()
    for names in itertools.product(*(project.sources_of(BibleSource, side) for side in pair)):
        verses, notes = pair_bibles(layout.aligned_bibles, *names)
        sources = "+".join(names)
        yield from (note._replace(place=f"{sources}, {note.place}") for note in notes)
        for span, *texts in verses:
            example = Example(str(span), sources, *texts)
            set_name = set_of_span(span, project.split)
            if set_name != TRAIN and names == scored:
                yield set_name, example
            elif set_name != TRAIN:
                yield example.note("a held-out verse in an edition that is not scored")
            elif not guard.verses.isdisjoint(verse_references(span)):
                yield example.note("part of a range that other Bibles hold out")
            elif any(map(guard.leaks, texts)):
                yield example.note(LEAK)
            elif (span, *texts) in seen:
                yield example.note("the same in another edition")
            else:
                seen.add((span, *texts))
                yield TRAIN, example


def _lines(project: Project, layout: Layout, pair: Direction, guard: LeakGuard) -> Iterator[Placed]:
    """The pair's parallel sources and outside test sets."""
    sources = project.sources_of(ParallelSource, *pair)
    lines = []
    if not all(source.train_only for source in sources.values()):
        lines = [item for item in split_parallel(project, layout) if item[0].source in sources]
    for name, source in sources.items():
        if source.train_only:
            lines += [(line, TRAIN) for line in read_aligned_lines(layout, name, source)]
    for name, outside in project.sources_of(OutsideSet, *pair).items():
        lines += [(line, name) for line in read_aligned_lines(layout, name, outside)]
    for line, set_name in lines:
        example = line.example(pair)
        if set_name == TRAIN and (guard.leaks(example.first) or guard.leaks(example.second)):
            yield example.note(LEAK)
        else:
            yield set_name, example


def _why_empty(project: Project, pair: Direction, name: str, total: int) -> str:
    start = f"The {name} set of {pair} would be empty"
    if name in project.sources_of(OutsideSet):
        return f"{start}: no line of that source has text in both languages."
    bibles = " and ".join(scored_editions(project).get(language, "") for language in pair)
    if name in (DEV_BOOKS, TEST_BOOKS):
        books = project.split.dev if name == DEV_BOOKS else project.split.test
        return f"{start}: {bibles} share no verse of {', '.join(books)}. Hold out another book."
    if has_bibles(project, pair) and not total:
        return f"{start}: {bibles} share no verse. Check that they have a book in common."
    return (
        f"{start}: none of the corpus's {total:,} pairs fell into it. Add text, or raise its "
        "share in split.ratio, or mark the parallel text train_only and add a testset source."
    )
