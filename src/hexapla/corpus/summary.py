"""What was made of a project's data, as tables for `hexapla check` and the report."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from hexapla.config.project import Project
from hexapla.config.sources import DictionarySource
from hexapla.corpus.examples import Example
from hexapla.corpus.inventory import Inventory
from hexapla.corpus.oddities import editorial_marks, odd_characters, suspicious_pairs
from hexapla.corpus.tables import DataTable, Row, percent
from hexapla.corpus.word_counts import WordCounts
from hexapla.direction import Direction
from hexapla.files import read_rows
from hexapla.layout import TRAIN, Layout
from hexapla.sources.bible.verses import BOOKS
from hexapla.sources.notebook import note_count
from hexapla.text import fold_letters


@dataclass(frozen=True)
class DataSummary:
    tables: list[DataTable]


def summarise_data(project: Project, layout: Layout) -> DataSummary:
    """Describes whichever sources and corpora exist. A table with no rows is left out."""
    data = Inventory.read(project, layout)
    tables = [
        _sources(data),
        *(_corpus(pair, sets) for pair, sets in data.corpora.items()),
        _dictionaries(project, layout, data),
        *_notes(data),
        _books(data),
        *_oddities(data),
    ]
    shown = [table for table in tables if table.rows]
    return DataSummary(sorted(shown, key=lambda table: table.detail))


def _sources(data: Inventory) -> DataTable:
    return DataTable(
        "Sources",
        "What was read. A line is a verse, a sentence or a dictionary's pair. Tokens are words and "
        "punctuation marks, and types are distinct tokens.",
        ["Source", "Kind", "Language", "Lines", "Tokens", "Types"],
        [
            [source, kind, language, counts.lines, counts.tokens.total(), len(counts.tokens)]
            for source, kind, language, counts in data.texts
        ],
    )


def _corpus(pair: Direction, sets: Mapping[str, Sequence[Example]]) -> DataTable:
    rows: list[Row] = []
    trained: tuple[set[str], set[str]] = (set(), set())
    for name, examples in sets.items():
        by_sources = defaultdict(list)
        for example in examples:
            by_sources[example.sources].append((example.first, example.second))
        for sources, pairs in by_sources.items():
            row: Row = [name, sources, len(pairs)]
            for lines, known in zip(zip(*pairs, strict=True), trained, strict=True):
                tokens = WordCounts.of(lines).tokens
                if name == TRAIN:
                    known.update(tokens)
                unseen = sum(count for token, count in tokens.items() if token not in known)
                row += [tokens.total(), len(tokens), percent(unseen, tokens.total())]
            rows.append(row)
    measures = [f"{code} {what}" for code in pair for what in ("tokens", "types", "% new")]
    return DataTable(
        f"Corpus {pair}",
        "The parallel text by set and source. New tokens are those that the training set lacks.",
        ["Set", "Sources", "Pairs", *measures],
        rows,
    )


def _dictionaries(project: Project, layout: Layout, data: Inventory) -> DataTable:
    rows: list[Row] = []
    for name, dictionary in project.sources_of(DictionarySource).items():
        if name not in data.notes:
            continue
        entries = list(read_rows(layout.extracted(name)))
        words = [entry[1:] for entry in entries if entry[0] == "word"]
        size: Row = [name, len(words), len(entries) - len(words)]
        coverage: list[Row] = []
        for side, language in enumerate(dictionary.languages):
            known = {fold_letters(pair[side]) for pair in words}
            coverage += [
                [*size, f"{text.source} ({language})", *_coverage(text.counts, known)]
                for text in data.texts
                if text.language == language and text.kind in ("bible", "parallel", "text")
            ]
        rows += coverage or [[*size, "", "", ""]]
    return DataTable(
        "Dictionary coverage",
        "The share of each text's words that a dictionary lists as they stand. Word-by-word "
        "translation copies the rest.",
        ["Dictionary", "Word pairs", "Examples", "Text", "% of tokens", "% of types"],
        rows,
    )


def _coverage(counts: WordCounts, known: set[str]) -> Row:
    words = counts.words
    found = [count for word, count in words.items() if fold_letters(word) in known]
    return [percent(sum(found), sum(words.values())), percent(len(found), len(words))]


def _notes(data: Inventory) -> Iterator[DataTable]:
    counts: Counter[tuple[str, ...]] = Counter()
    for where, notes in (*data.notes.items(), *data.alignment_notes.items()):
        for note in notes:
            counts[where, note.reason, "dropped" if note.dropped else "kept"] += note_count(note)
    yield DataTable(
        "Dropped and changed text",
        "Everything that was left out, or kept with a change or a doubt, by reason.",
        ["Where", "Reason", "Outcome", "Count"],
        [[*key, count] for key, count in counts.items()],
    )
    yield DataTable(
        "Realigned and left-out chapters",
        "Where a Bible's numbering is not the English one, and what was done about it.",
        ["Bible", "Place", "Reason", "Text"],
        [
            [name, note.place, note.reason, note.text]
            for name, notes in data.alignment_notes.items()
            for note in notes
        ],
        detail=True,
    )
    for title, explanation, dropped in (
        ("Dropped lines", "Each line that was left out.", True),
        ("Changed or doubted lines", "Each line that was kept with a change or a doubt.", False),
    ):
        rows: list[Row] = [
            [where, note.place, note.reason, note.text]
            for where, notes in data.notes.items()
            for note in notes
            if note.dropped == dropped
        ]
        yield DataTable(title, explanation, ["Where", "Place", "Reason", "Text"], rows, detail=True)


def _books(data: Inventory) -> DataTable:
    columns: dict[str, Counter[str]] = defaultdict(Counter)
    for name, spans in data.bibles.items():
        for span in spans:
            columns[name][span.book] += span.last - span.first + 1
    books = [book for book in BOOKS if any(book in column for column in columns.values())]
    for pair, sets in data.corpora.items():
        verses = {
            example.reference
            for examples in sets.values()
            for example in examples
            if example.reference[:3] in books and example.sources not in data.notes
        }
        if verses:
            columns[f"{pair} pairs"].update(reference[:3] for reference in verses)
    return DataTable(
        "Coverage by book",
        "The verses that each Bible has, and the verse pairs that each corpus keeps.",
        ["Book", *columns],
        [[book, *(column[book] for column in columns.values())] for book in books],
        detail=True,
    )


def _oddities(data: Inventory) -> Iterator[DataTable]:
    yield DataTable(
        "Editorial marks",
        "These look like marks and not like text. To delete them, add the setting to the source.",
        ["Source", "Language", "Example", "Count", "Setting"],
        [
            [text.source, text.language, *row]
            for text in data.texts
            for row in editorial_marks(text.counts, text.kind == "bible")
        ],
    )
    yield DataTable(
        "Suspicious pairs",
        "These pairs were kept, and may be misaligned or untranslated.",
        ["Corpus", "Sources", "Place", "Why", "First language", "Second language"],
        [
            [str(pair), example.sources, example.reference, why, example.first, example.second]
            for pair, sets in data.corpora.items()
            for example, why in suspicious_pairs([e for part in sets.values() for e in part])
        ],
        detail=True,
    )
    yield DataTable(
        "Odd characters",
        "These are kept. A source's `replace` rules can mend those that are mistakes.",
        ["Source", "Language", "Character", "Name", "Why", "Count", "Example"],
        [
            [text.source, text.language, *row]
            for text in data.texts
            for row in odd_characters(text.counts)
        ],
        detail=True,
    )
