"""A learnt segmentation of a model's languages: text to pieces and back, kept in one JSON file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from hexapla.errors import HexaplaError, error_in, suggestion
from hexapla.files import read_json, write_json
from hexapla.segment import marks
from hexapla.segment.bpe import Bpe
from hexapla.segment.marks import language_tag
from hexapla.segment.syllables import Syllabifier
from hexapla.text import chunks

__all__ = ["LanguageRules", "Segmenter", "language_tag"]

FORMAT = 1

Splitter = Bpe | Syllabifier

_SPLITTERS: dict[str, Callable[..., Splitter]] = {"bpe": Bpe, "syllables": Syllabifier}
_CACHED_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class LanguageRules:
    splitter: str | None
    """The name of the table that splits this language's words; none keeps them whole."""
    edge_apostrophes: bool
    spelling: Sequence[Sequence[str]]


class _Pieces(dict[str, tuple[str, ...]]):
    """The pieces of each chunk seen lately. It empties when full, so a stream never grows it."""

    def __init__(self, splitter: Splitter | None, edge_apostrophes: bool) -> None:
        self.splitter = splitter
        self._edge_apostrophes = edge_apostrophes
        self._characters = 0

    def __missing__(self, chunk: str) -> tuple[str, ...]:
        pieces: list[str] = []
        for text, is_word in marks.units(chunk, self._edge_apostrophes):
            if not (is_word and self.splitter):
                pieces.append(text)
            elif text == chunk:
                pieces += self.splitter.split(text)
            else:
                pieces += self[text]
        self._characters += len(chunk)
        if self._characters > _CACHED_CHARACTERS:
            self.clear()
            self._characters = len(chunk)
        result = self[chunk] = tuple(pieces)
        return result


class Segmenter:
    def __init__(
        self, rules: Mapping[str, LanguageRules], tables: Mapping[str, Mapping[str, Any]]
    ) -> None:
        """Each table holds a splitter's `kind` and its arguments. Languages can share one."""
        self._rules = dict(sorted(rules.items()))
        self._tables = dict(sorted(tables.items()))
        splitters = {name: _splitter(**table) for name, table in tables.items()}
        self._pieces = {
            language: _Pieces(
                splitters[own.splitter] if own.splitter else None, own.edge_apostrophes
            )
            for language, own in rules.items()
        }

    @classmethod
    def load(cls, path: Path) -> "Segmenter":
        try:
            stored = read_json(path)
            if stored["format"] != FORMAT:
                raise error_in(
                    path,
                    f"this segmenter has format {stored['format']}, and this version of Hexapla "
                    f"reads format {FORMAT}.",
                )
            rules = {code: LanguageRules(**own) for code, own in stored["languages"].items()}
            return cls(rules, stored["splitters"])
        except OSError as error:
            raise error_in(path, f"cannot read the segmenter: {error.strerror}.") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise error_in(path, "this is not a segmenter, or it is damaged.") from None

    def save(self, path: Path) -> None:
        rules = {language: asdict(own) for language, own in self._rules.items()}
        write_json(path, {"format": FORMAT, "languages": rules, "splitters": self._tables})

    @property
    def languages(self) -> list[str]:
        return list(self._rules)

    def segment(self, text: str, language: str) -> list[str]:
        """Pieces with no whitespace in them, none of which is a tag or a reserved symbol."""
        pieces = self._pieces[self._known(language)]
        return list(chain.from_iterable(map(pieces.__getitem__, chunks(text))))

    def undo(self, pieces: Iterable[str], language: str) -> str:
        """The normalised text that gave these pieces, or a tidy reading of ill-formed ones."""
        self._known(language)
        return marks.undo(pieces)

    def inventory(self, language: str) -> set[str]:
        """Every piece that the learnt alphabet can give. Empty for words and syllables."""
        splitter = self._pieces[self._known(language)].splitter
        return splitter.inventory() if isinstance(splitter, Bpe) else set()

    def sampler(
        self, lines: Iterable[str], language: str, dropout: float
    ) -> Callable[[int], list[list[str]]]:
        """From a seed to all the lines under BPE-dropout. Other schemes have one segmentation."""
        splitter = self._pieces[self._known(language)].splitter
        if dropout and isinstance(splitter, Bpe) and splitter.ranks:
            from hexapla.segment.dropout import DropoutSampler

            return DropoutSampler(splitter, lines, self._rules[language].edge_apostrophes, dropout)
        segmented = [self.segment(line, language) for line in lines]
        return lambda seed: [list(line) for line in segmented]

    def spelling(self, language: str) -> list[tuple[str, str]]:
        """The rules for `text.respell`. `segment` does not apply them."""
        return [(old, new) for old, new in self._rules[self._known(language)].spelling]

    def _known(self, language: str) -> str:
        if language not in self._rules:
            raise HexaplaError(
                f"the segmenter has no language '{language}'. {suggestion(language, self._rules)}"
            )
        return language


def _splitter(kind: str, **table: Any) -> Splitter:
    return _SPLITTERS[kind](**table)
