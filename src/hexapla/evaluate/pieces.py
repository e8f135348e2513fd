"""How a model's segmentation and vocabulary treat the words of some text."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from hexapla.direction import Direction
from hexapla.files import read_json
from hexapla.model.manifest import SEGMENTER
from hexapla.segment.segmenter import Segmenter
from hexapla.train.encoding import VOCABULARY_FILES


def piece_statistics(
    model: Path, direction: Direction, words: Sequence[Mapping[str, int]]
) -> Iterator[tuple[float, float]]:
    """For the source's words, then the target's: pieces per word, and the share that is unknown."""
    segmenter = Segmenter.load(model / SEGMENTER)
    for language, file, counts in zip(direction, VOCABULARY_FILES, words, strict=True):
        vocabulary = set(read_json(model / file))
        pieces = unknown = 0
        for word, count in counts.items():
            split = segmenter.segment(word, language)
            pieces += count * len(split)
            unknown += count * (not vocabulary.issuperset(split))
        total = max(sum(counts.values()), 1)
        yield pieces / total, unknown / total
