"""How a model's segmentation and vocabulary treat the words of some text."""

from collections import Counter
from pathlib import Path

from hexapla.direction import Direction
from hexapla.files import read_json
from hexapla.model.manifest import SEGMENTER
from hexapla.segment.segmenter import Segmenter
from hexapla.train.encoding import VOCABULARY_FILES


class ModelPieces:
    def __init__(self, model: Path, direction: Direction) -> None:
        self.segmenter = Segmenter.load(model / SEGMENTER)
        self._vocabularies = {
            language: set(read_json(model / file))
            for language, file in zip(direction, VOCABULARY_FILES, strict=True)
        }

    def measure(self, words: Counter[str], language: str) -> tuple[float, float]:
        """Pieces per word, and the share of words with a piece that the vocabulary lacks."""
        pieces = unknown = 0
        for word, count in words.items():
            split = self.segmenter.segment(word, language)
            pieces += count * len(split)
            unknown += count * (not self._vocabularies[language].issuperset(split))
        total = max(words.total(), 1)
        return pieces / total, unknown / total
