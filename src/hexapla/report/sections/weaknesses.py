"""Where the models fail: by set, by book, by length, and by likeness to the training text."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from hexapla.evaluate.floors import NEAREST
from hexapla.evaluate.metrics import corpus_score, score
from hexapla.evaluate.results import DirectionResults, SetResults, System
from hexapla.layout import Layout
from hexapla.report.blocks import Block, Plot, Series, Table, Value, marked
from hexapla.report.sections import vocabulary
from hexapla.report.wording import describe_set
from hexapla.sources.bible.verses import BOOKS

INTRODUCTION = "One score hides much. These tables show which text the models find hard."
_LENGTH_BANDS = 5
_LIKENESS_EDGES = (30, 50, 70)
_LIKENESS = ("under 30", "30 to 50", "50 to 70", "70 or more")
_VERSES_TO_RANK, _BOOKS_NAMED = 20, 3

Groups = Mapping[str, Sequence[int] | np.ndarray]


def blocks(layout: Layout, results: DirectionResults) -> Iterator[Block]:
    books = [
        table for found in results.reported if len((table := _by_book(results, found)).rows) > 1
    ]
    # The two tall blocks come first, so that they lie side by side.
    yield from (*books[:1], _by_length(results), *books[1:])
    if NEAREST in results.main.floors:
        yield _by_likeness(results)
    if len(results.reported) > 1:
        yield _by_set(results)
    yield from vocabulary.blocks(layout, results)


def _systems(results: DirectionResults, found: SetResults) -> dict[str, System]:
    """The best condition, the config's first, and the floor that shows memory."""
    conditions = results.featured, next(iter(results.finished))
    systems: dict[str, System] = {results.label(condition): condition for condition in conditions}
    return systems | ({NEAREST: NEAREST} if NEAREST in found.floors else {})


def _chrf(found: SetResults, system: System, lines: Sequence[int] | np.ndarray) -> float:
    return corpus_score("chrf", found.statistics[system]["chrf"][lines])


def _rows(results: DirectionResults, found: SetResults, groups: Groups) -> list[list[Value]]:
    systems = _systems(results, found).values()
    return [
        [name, len(lines), *(marked(_chrf(found, system, lines), "bar") for system in systems)]
        for name, lines in groups.items()
        if len(lines)
    ]


def _by_set(results: DirectionResults) -> Table:
    names = [found.name for found in results.reported]
    kinds = "; ".join(f"{name} is {describe_set(name)}" for name in names)
    return Table(
        "by-set",
        "By kind of text",
        f"chrF, where {kinds}.",
        ("Setting", *names),
        [
            [
                results.label(setting),
                *(marked(results.mean(setting, name, "chrf"), "bar") for name in names),
            ]
            for setting in results.ranked()
        ],
    )


def _by_book(results: DirectionResults, found: SetResults) -> Table:
    books: dict[str, list[int]] = {book: [] for book in BOOKS}
    for line, place in enumerate(found.places):
        books.get(place.partition(" ")[0], []).append(line)
    large = [book for book, lines in books.items() if len(lines) >= _VERSES_TO_RANK]
    large.sort(key=lambda book: _chrf(found, results.featured, books[book]))
    explanation = "chrF. The score of a few verses is rough."
    if len(large) >= 2 * _BOOKS_NAMED:
        explanation = (
            f"chrF. Of the books with {_VERSES_TO_RANK} verses or more here, the hardest are "
            f"{', '.join(large[:_BOOKS_NAMED])} and the easiest "
            f"{', '.join(large[::-1][:_BOOKS_NAMED])}."
        )
    return Table(
        f"by-book-{found.name}",
        f"By book, on {found.name}",
        explanation,
        ("Book", "Verses", *_systems(results, found)),
        _rows(results, found, books),
    )


def _by_length(results: DirectionResults) -> Plot:
    main = results.main
    lengths = np.array([len(line.split()) for line in main.sources])
    edges = np.quantile(lengths, np.arange(1, _LENGTH_BANDS) / _LENGTH_BANDS)
    band = np.searchsorted(edges, lengths)
    bands = [np.flatnonzero(band == n) for n in np.unique(band)]
    ticks = list(range(len(bands)))
    return Plot(
        "by-length",
        "By length",
        "The bands hold about as many sentences each.",
        "Words in the source",
        f"chrF on {main.name}",
        [
            Series(name, ticks, [_chrf(main, system, lines) for lines in bands])
            for name, system in _systems(results, main).items()
        ],
        x_ticks=ticks,
        x_tick_labels=[f"{lengths[lines].min()}–{lengths[lines].max()}" for lines in bands],
    )


def _by_likeness(results: DirectionResults) -> Table:
    main = results.main
    band = np.digitize(score("chrf", main.statistics[NEAREST]["chrf"]), _LIKENESS_EDGES)
    groups = {name: np.flatnonzero(band == n) for n, name in enumerate(_LIKENESS)}
    return Table(
        "by-likeness",
        "How much is memory?",
        f"chrF on {main.name}, with sentences grouped by the chrF that the nearest training "
        "sentence already gets. The first rows show the model on text that it cannot have learnt "
        "by heart.",
        ("Likeness to training", "Sentences", *_systems(results, main)),
        _rows(results, main, groups),
    )
