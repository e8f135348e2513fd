"""Several models as one translator, which knows its languages by either kind of code."""

import asyncio
import math
from collections.abc import Sequence
from itertools import islice

from hexapla.decode.translation import joined
from hexapla.decode.translator import Translation, Translator
from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.serve.batching import Batcher
from hexapla.serve.languages import public_codes

_DETECTION_CHARACTERS = 200


class Service:
    def __init__(self, translators: Sequence[Translator], beam: int | None = None) -> None:
        self.translators = translators
        self._batchers = {translator: Batcher(translator, beam) for translator in translators}
        offers = [(d, translator) for translator in translators for d in translator.directions]
        self._chosen: dict[Direction, Translator] = {}
        for direction, translator in sorted(offers, key=lambda offer: _rank(*offer)):
            self._chosen.setdefault(direction, translator)
        self.directions = list(self._chosen)
        self.codes = public_codes(sorted({code for d in self.directions for code in d}))
        self._languages = {public: code for code, public in self.codes.items()}
        for translator in translators:
            translator.translate([], beam=beam)  # A wrong beam fails now, not on each request.

    def translator(self, direction: Direction) -> Translator:
        return self._chosen[direction]

    def is_trained(self, direction: Direction) -> bool:
        return str(direction) in self._chosen[direction].manifest.directions

    def candidates(self, source: str, target: str | None) -> list[Direction]:
        """The directions that a client's codes may mean. The source may be `auto`."""
        sources = self.codes if source == "auto" else [self._language(source)]
        targets = self.codes if target is None else [self._language(target)]
        found: dict[str, Direction] = {}
        for direction in self.directions:
            if direction.source in sources and direction.target in targets:
                found.setdefault(direction.source, direction)
        if not found:
            names = ", ".join("-".join(map(self.codes.__getitem__, d)) for d in self.directions)
            raise HexaplaError(f"No model translates {source} into {target}. Choose from: {names}.")
        return list(filter(self.is_trained, found.values())) or list(found.values())

    async def translate(
        self, texts: Sequence[str], direction: Direction, count: int = 1
    ) -> list[list[Translation]]:
        """Up to `count` translations of each text, with its line breaks kept."""
        split = [text.split("\n") for text in texts]
        lines = [line for text in split for line in text]
        answer = self._batchers[self._chosen[direction]].submit(lines, direction, count)
        found = iter(await asyncio.wrap_future(answer))
        return [joined(list(islice(found, len(text))), count, "\n") for text in split]

    async def detect(
        self, text: str, candidates: Sequence[Direction]
    ) -> list[tuple[Direction, float]]:
        """The candidates, surest first, by the models' confidence (0 to 100) in a trial."""
        sample = [text.strip()[:_DETECTION_CHARACTERS]]
        trials = await asyncio.gather(*(self.translate(sample, d) for d in candidates))
        confidence = [round(100 * math.exp(trial[0][0].score), 1) for trial in trials]
        return sorted(zip(candidates, confidence, strict=True), key=lambda pair: -pair[1])

    def _language(self, code: str) -> str:
        if code in self.codes:
            return code
        if found := self._languages.get(code.lower().partition("-")[0]):
            return found
        known = ", ".join(self._languages)
        raise HexaplaError(f"'{code[:20]}' is not a language here. Choose from: {known}.")


def _rank(direction: Direction, translator: Translator) -> tuple[bool, bool]:
    """A direction goes to a model that was chosen for it, or else to one trained on it."""
    manifest = translator.manifest
    return str(direction) != manifest.direction, str(direction) not in manifest.directions
