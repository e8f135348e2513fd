"""Drops the poor pairs of mined text from a training set."""

from collections.abc import Mapping, Sequence

from hexapla.config.sources import ParallelSource
from hexapla.corpus.examples import Example
from hexapla.sources.notes import Note
from hexapla.text import WORD, match_key

# A pair costs the aligner the product of its lengths. Past this sum it learns from a sample.
MOST_WORD_PAIRS = 15_000_000


def length_ratio(example: Example) -> float:
    shorter, longer = sorted((len(example.first), len(example.second)))
    return longer / shorter


def is_copy(example: Example) -> bool:
    return match_key(example.first) == match_key(example.second)


def filter_pairs(
    training: Sequence[Example], sources: Mapping[str, ParallelSource]
) -> tuple[list[Example], list[Note]]:
    """The pairs that pass their source's `filter`, and a note for each of the others."""
    kept, notes, thresholds = [], [], {}
    for example in training:
        source = sources.get(example.sources)
        if source is None:
            kept.append(example)
        elif source.filter.copies and is_copy(example):
            notes.append(example.note("filter: both sides are the same"))
        elif source.filter.length_ratio and length_ratio(example) > source.filter.length_ratio:
            notes.append(example.note("filter: one side is much longer"))
        else:
            kept.append(example)
            if source.filter.alignment:
                thresholds[example] = source.filter.alignment
    poor = _poorly_aligned(kept, thresholds) if thresholds else set()
    notes += [example.note("filter: low alignment score") for example in kept if example in poor]
    return [example for example in kept if example not in poor], notes


def _poorly_aligned(
    training: Sequence[Example], thresholds: Mapping[Example, float]
) -> set[Example]:
    """The aligner learns from the whole training set, so that clean sources help to judge."""
    from hexapla.corpus.word_alignment import WordAligner

    def words(example: Example) -> tuple[list[str], list[str]]:
        return WORD.findall(example.first), WORD.findall(example.second)

    cost = sum((e.first.count(" ") + 1) * (e.second.count(" ") + 1) for e in training)
    step = cost // MOST_WORD_PAIRS + 1
    aligner = WordAligner.train(map(words, training[::step]))
    return {e for e, threshold in thresholds.items() if aligner.score(*words(e)) < threshold}
