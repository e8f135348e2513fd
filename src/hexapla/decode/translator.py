"""Natural text in, natural text out: the one decoder of the workflow, commands and server."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hexapla.decode.passages import passages
from hexapla.decode.search import Query, Search, Settings
from hexapla.direction import Direction
from hexapla.errors import HexaplaError, suggestion
from hexapla.model.conversion import CONVERSION, read_conversion
from hexapla.model.manifest import SEGMENTER, read_manifest
from hexapla.segment.segmenter import Segmenter, language_tag
from hexapla.text import respell

_WINDOW_SIZE = 400_000


class Translation(NamedTuple):
    text: str
    score: float
    """The mean log-probability of the pieces: 0 is certain, and lower is less sure."""
    pieces: list[str]


class Translator:
    def __init__(self, model: Path | str, *, threads: int | None = None, device: str = "auto"):
        folder = Path(model)
        self.manifest = read_manifest(folder)
        self._lengths, self._vocabulary = read_conversion(folder)
        self._segmenter = Segmenter.load(folder / SEGMENTER)
        self._search = Search(folder / CONVERSION, self._lengths, threads, device)

    def translate(
        self,
        lines: Iterable[str],
        *,
        to: str | None = None,
        source: str | None = None,
        beam: int | None = None,
    ) -> Iterator[str]:
        """A translation for each line, in order."""
        settings = Settings(beam or self.manifest.recipe.get("beam", 5), 1, scored=False)
        return (found[0].text for found in self._run(lines, self.direction(source, to), settings))

    def alternatives(
        self,
        lines: Iterable[str],
        n: int,
        *,
        to: str | None = None,
        source: str | None = None,
        beam: int | None = None,
    ) -> Iterator[list[Translation]]:
        """Up to `n` different translations for each line, best first."""
        settings = Settings(max(n, beam or self.manifest.recipe.get("beam", 5)), n, scored=True)
        return self._run(lines, self.direction(source, to), settings)

    @property
    def directions(self) -> list[Direction]:
        """Every direction that the model can take, its default first."""
        default = Direction.parse(self.manifest.direction)
        languages = self.manifest.languages if self.manifest.tagged else []
        others = (Direction(a, b) for a in languages for b in languages if a != b)
        return list(dict.fromkeys([default, *others]))

    def direction(self, source: str | None = None, to: str | None = None) -> Direction:
        """The direction meant by the languages given, either of which may be left out."""
        default = self.directions[0]
        fitting = [
            direction
            for direction in self.directions
            if source in (None, direction.source) and to in (None, direction.target)
        ]
        if not fitting:
            asked = f"{source or default.source}-{to or default.target}"
            choices = suggestion("", map(str, self.directions))
            raise HexaplaError(f"This model does not translate {asked}. {choices}")
        return max(fitting, key=lambda d: (d.source == default.source, d.target == default.target))

    def _run(
        self, lines: Iterable[str], direction: Direction, settings: Settings
    ) -> Iterator[list[Translation]]:
        # Python prepares one window while CTranslate2 decodes the one before it.
        started: deque[Callable[[], list[list[Translation]]]] = deque()
        for window in _windows(lines):
            started.append(self._start(window, direction, settings))
            if len(started) > 1:
                yield from started.popleft()()
        for finish in started:
            yield from finish()

    def _start(
        self, lines: list[str], direction: Direction, settings: Settings
    ) -> Callable[[], list[list[Translation]]]:
        tag = [language_tag(direction.target)] if self.manifest.tagged else []
        spelling = self._segmenter.spelling(direction.source)

        def segment(text: str) -> list[str]:
            return self._segmenter.segment(text, direction.source)

        texts = (respell(line, spelling) for line in lines)
        limit = max(self._lengths.longest_source, 8)
        cut = [list(passages(text, segment, limit)) if text else [] for text in texts]
        queries = [Query(tag + pieces, False) for line in cut for _, pieces in line]
        wait = self._search.start(queries, settings)

        def finish() -> list[list[Translation]]:
            found = (
                [
                    Translation(self._segmenter.undo(h.pieces, direction.target), h.score, h.pieces)
                    for h in hypotheses
                ]
                for hypotheses in wait()
            )
            return [_joined([next(found) for _ in line], settings.count) for line in cut]

        return finish


def _windows(lines: Iterable[str]) -> Iterator[list[str]]:
    """Runs of lines that grow up to a bound, so that the first results come at once."""
    window, size, bound = [], 0, 1
    for line in lines:
        window.append(line)
        size += len(line) + 32
        if size >= bound:
            yield window
            window, size, bound = [], 0, min(max(size, bound) * 8, _WINDOW_SIZE)
    if window:
        yield window


def _joined(parts: Sequence[list[Translation]], count: int) -> list[Translation]:
    """A line's translations from its passages': the best, then the best that change one passage."""
    best = [part[0] for part in parts]
    changes = sorted(
        (part[0].score - other.score, place, other)
        for place, part in enumerate(parts)
        for other in part[1:]
    )
    choices = [best]
    choices += [[*best[:at], other, *best[at + 1 :]] for _, at, other in changes[: count - 1]]
    different: dict[str, Translation] = {}
    for choice in choices:
        text = " ".join(part.text for part in choice if part.text)
        pieces = [piece for part in choice for piece in part.pieces]
        weights = [len(part.pieces) + 1 for part in best]
        total = sum(part.score * weight for part, weight in zip(choice, weights, strict=True))
        different.setdefault(text, Translation(text, total / max(sum(weights), 1), pieces))
    return sorted(different.values(), key=lambda translation: -translation.score)
