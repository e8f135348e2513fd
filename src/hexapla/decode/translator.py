"""Natural text in, natural text out: the one decoder of the workflow, commands and server."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import partial
from pathlib import Path

from hexapla.decode.carrying import Source
from hexapla.decode.passages import passages
from hexapla.decode.search import Query, Search, Settings
from hexapla.decode.translation import Translation, joined
from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.glossary.storage import read_glossaries
from hexapla.model.archive import model_folder
from hexapla.model.conversion import CONVERSION, read_conversion
from hexapla.model.manifest import GLOSSARY, SEGMENTER, read_manifest
from hexapla.segment.segmenter import Segmenter, language_tag
from hexapla.text import respell

__all__ = ["Translation", "Translator"]

WIDEST_BEAM = 100
_WINDOW_CHARACTERS = 800_000
_LINE_OVERHEAD = 64
"""What a line costs in memory besides its text, in characters."""


class Translator:
    """A loaded model: a model folder or an exported file. Threads may share one."""

    def __init__(self, model: Path | str, *, threads: int | None = None, device: str = "auto"):
        with model_folder(Path(model)) as folder:
            self.manifest = read_manifest(folder)
            self._lengths, self._known = read_conversion(folder)
            self._segmenter = Segmenter.load(folder / SEGMENTER)
            glossary = folder / GLOSSARY
            self._glossaries = read_glossaries(glossary) if glossary.exists() else {}
            self._search = Search(folder / CONVERSION, self._lengths, threads, device)
        self.threads = self._search.workers

    def translate(
        self,
        lines: Iterable[str],
        *,
        to: str | None = None,
        source: str | None = None,
        beam: int | None = None,
        padded: bool = False,
    ) -> Iterator[str]:
        """A translation for each line, in order. It reads a bounded way ahead.

        `padded` is faster, above all at beam 1, but a line's neighbours then affect its rounding.
        """
        settings = self._settings(beam, 1, scored=False, padded=padded)
        return (found[0].text for found in self._run(lines, self.direction(source, to), settings))

    def alternatives(
        self,
        lines: Iterable[str],
        n: int,
        *,
        to: str | None = None,
        source: str | None = None,
        beam: int | None = None,
        padded: bool = False,
    ) -> Iterator[list[Translation]]:
        """From 1 to `n` different translations for each line, best first."""
        settings = self._settings(beam, n, scored=True, padded=padded)
        return self._run(lines, self.direction(source, to), settings)

    def pieces(self, line: str, *, source: str | None = None) -> list[str]:
        """A line's subwords, after the spelling rules of its language."""
        language = self.direction(source).source
        return self._segmenter.segment(respell(line, self._segmenter.spelling(language)), language)

    @property
    def directions(self) -> list[Direction]:
        """Every direction that the model can take: its default, the trained ones, then the rest."""
        manifest = self.manifest
        names = [manifest.direction, *manifest.directions]
        languages = manifest.languages if manifest.tagged else []
        untrained = (Direction(a, b) for a in languages for b in languages if a != b)
        return list(dict.fromkeys([*map(Direction.parse, names), *untrained]))

    def direction(self, source: str | None = None, to: str | None = None) -> Direction:
        """The direction that these languages mean: a trained one, if there is a choice."""
        default, *_ = directions = self.directions
        fitting = [d for d in directions if source in (None, d.source) and to in (None, d.target)]
        if not fitting:
            asked = f" from {source}" * bool(source) + f" into {to}" * bool(to)
            names = ", ".join(map(str, directions))
            raise HexaplaError(f"This model does not translate{asked}. It translates {names}.")
        trained = [d for d in fitting if d == default or str(d) in self.manifest.directions]
        return max(
            trained or fitting,
            key=lambda d: (d.source == default.source, d.target == default.target),
        )

    def _settings(self, beam: int | None, count: int, scored: bool, padded: bool) -> Settings:
        beam = self.manifest.recipe.get("beam", 5) if beam is None else beam
        for name, value in (("beam", beam), ("number of alternatives", count)):
            if not 1 <= value <= WIDEST_BEAM:
                raise HexaplaError(f"The {name} must be from 1 to {WIDEST_BEAM}, not {value}.")
        return Settings(max(beam, count), count, scored, padded)

    def _run(
        self, lines: Iterable[str], direction: Direction, settings: Settings
    ) -> Iterator[list[Translation]]:
        if isinstance(lines, str):
            raise TypeError("Give a list of lines, as in translate([line]), not one string.")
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
        cut = [self._passages(line, direction) for line in lines]
        tag = [language_tag(direction.target)] if self.manifest.tagged else []
        queries = [
            Query(tag + passage.shown, needs_attention=bool(passage.carried))
            for line in cut
            for passage in line
            if passage.translatable
        ]
        wait = self._search.start(queries, settings)

        def finish() -> list[list[Translation]]:
            found = iter(wait())

            def translations(passage: Source) -> list[Translation]:
                if not passage.translatable:
                    return [passage.copied()]
                return list(map(passage.translation, next(found)))

            return [joined(list(map(translations, line)), settings.n_best, " ") for line in cut]

        return finish

    def _passages(self, line: str, direction: Direction) -> list[Source]:
        prepare = partial(
            Source,
            known=self._known,
            segment=partial(self._segmenter.segment, language=direction.source),
            glossary=self._glossaries.get(direction),
        )
        text = respell(line, self._segmenter.spelling(direction.source))
        return list(passages(text, prepare, self._lengths))


def _windows(lines: Iterable[str]) -> Iterator[list[str]]:
    """Bounded runs of lines. A stream's start small, so that its first results come at once."""
    window, size = [], 0
    bound = _WINDOW_CHARACTERS if isinstance(lines, Sized) else 1
    for line in lines:
        window.append(line)
        size += len(line) + _LINE_OVERHEAD
        if size >= bound:
            yield window
            window, size, bound = [], 0, min(size * 8, _WINDOW_CHARACTERS)
    if window:
        yield window
