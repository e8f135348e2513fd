"""Which words the models get wrong, and what each segmentation makes of them."""

from collections import Counter
from collections.abc import Iterator, Mapping

from hexapla.corpus.word_counts import WordCounts
from hexapla.evaluate.pieces import ModelPieces
from hexapla.evaluate.results import DirectionResults
from hexapla.evaluate.words import RARE, WORD_KINDS
from hexapla.layout import Layout
from hexapla.model.manifest import SEGMENTER
from hexapla.report.blocks import Cell, Table, Value, marked, percent
from hexapla.report.wording import language_name

_SAMPLE_WORDS, _LONG_WORD = 4, 8


def blocks(layout: Layout, results: DirectionResults) -> Iterator[Table]:
    # Of a segmentation's models, the one with no added text says most about the scheme itself.
    models: dict[str, ModelPieces] = {}
    for condition in sorted(results.finished, key=lambda condition: condition.data != "base"):
        folder = layout.model(condition)
        if condition.segmentation not in models and (folder / SEGMENTER).exists():
            models[condition.segmentation] = ModelPieces(folder, results.direction)
    words = {
        (found.name, language): Counter(WordCounts.of(lines).words)
        for found in results.reported
        for language, lines in zip(
            results.direction, (found.sources, found.references), strict=True
        )
    }
    yield _by_word(results)
    if models:
        yield _pieces(models, words)
        yield _samples(models, {code: words[results.main.name, code] for code in results.direction})


def _by_word(results: DirectionResults) -> Table:
    rows: list[list[Value]] = []
    for found in results.reported:
        for condition, scores in results.ranked_conditions().items():
            counts = [scores["sets"][found.name]["words"][kind] for kind in WORD_KINDS]
            shares = [percent(c["found"] / c["wanted"]) if c["wanted"] else None for c in counts]
            name = marked(results.label(condition), "best" if condition == results.best else "")
            rows.append([name, found.name, *shares])
    words = results.finished[results.featured]["sets"][results.main.name]["words"]
    sizes = ", ".join(f"{words[kind]['wanted']:,} {kind}" for kind in WORD_KINDS)
    return Table(
        "by-word",
        "Names and rare words",
        "The share of the reference's words that the translation has too. A rare word is in the "
        f"parallel training text at most {RARE} times, and an unseen one never. Names are known "
        f"by their capitals. In {results.main.name}: {sizes}.",
        ("Condition", "Set", *WORD_KINDS.values()),
        rows,
    )


def _pieces(
    models: Mapping[str, ModelPieces], words: Mapping[tuple[str, str], Counter[str]]
) -> Table:
    rows: list[list[Value]] = []
    for (set_name, language), counts in words.items():
        for name, model in models.items():
            pieces, unknown = model.measure(counts, language)
            per_word = Cell(pieces, f"{pieces:.2f}")
            rows.append([name, set_name, language_name(language), per_word, percent(unknown)])
    return Table(
        "pieces",
        "What each segmentation makes of the words",
        "A word is unknown if one of its pieces is not in the model's vocabulary. More pieces "
        "leave fewer words unknown, but take longer.",
        ("Segmentation", "Set", "Language", "Pieces per word", "Unknown words"),
        rows,
    )


def _samples(models: Mapping[str, ModelPieces], words: Mapping[str, Counter[str]]) -> Table:
    rows = []
    for language, counts in words.items():
        long = [word for word, _ in counts.most_common() if len(word) >= _LONG_WORD]
        for word in long[:: len(long) // _SAMPLE_WORDS + 1]:
            splits = (model.segmenter.segment(word, language) for model in models.values())
            rows.append([word, *map(" ".join, splits)])
    return Table(
        "splits",
        "Some words, as the models see them",
        "Long words of each language, from common to rare. @ marks where pieces join.",
        ("Word", *models),
        rows,
    )
