"""How a model's segmentation and vocabulary treat the words of some text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from hexapla.direction import Direction
from hexapla.files import read_json
from hexapla.model.manifest import SEGMENTER
from hexapla.segment.segmenter import Segmenter
from hexapla.text import WORD
from hexapla.train.encoding import VOCABULARY_FILES


def count_words(lines: Sequence[str]) -> Counter[str]:
    return Counter(WORD.findall("\n".join(lines)))


def piece_statistics(
    model: Path, direction: Direction, words: Sequence[Counter[str]]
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
        total = max(counts.total(), 1)
        yield pieces / total, unknown / total
