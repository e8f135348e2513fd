"""The parallel text that a mix takes: its sources, its fraction, and how often each pair counts."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence

from hexapla.config.book_codes import TESTAMENTS
from hexapla.config.mixes import Mix
from hexapla.config.project import Project
from hexapla.config.sources import ParallelSource
from hexapla.corpus.examples import Example, read_set
from hexapla.direction import Direction
from hexapla.errors import error_in
from hexapla.layout import TRAIN, Layout


def training_pairs(layout: Layout, mix: Mix, direction: Direction) -> list[Example]:
    pairs = share_of_training_set(layout, mix, direction)
    if not pairs:
        raise error_in(
            layout.corpus(direction),
            f"no training pair is left for {direction}. `hexapla check` shows what was dropped; "
            "see also the mix's `sources`, `books` and `fraction`.",
        )
    return pairs


def share_of_training_set(layout: Layout, mix: Mix, direction: Direction) -> list[Example]:
    """It may be empty, as for a zero-shot direction."""
    pairs = selected(read_set(layout, direction, TRAIN), mix)
    if mix.fraction < 1:
        return [pair for pair in pairs if _lot("fraction", pair) < mix.fraction]
    return pairs


def selected(pairs: list[Example], mix: Mix) -> list[Example]:
    """The pairs that come from the mix's sources and, if they are verses, from its books."""
    if mix.sources:
        # A pair of Bibles is named `first+second`.
        wanted = {*mix.sources, *(f"{a}+{b}" for a in mix.sources for b in mix.sources)}
        pairs = [pair for pair in pairs if pair.sources in wanted]
    if mix.books:
        books = {book for name in mix.books for book in TESTAMENTS.get(name, [name])}
        pairs = [p for p in pairs if p.reference.isdecimal() or p.reference.split()[0] in books]
    return pairs


def oversampled(
    project: Project, mix: Mix, pairs: Mapping[Direction, Sequence[Example]]
) -> dict[Direction, list[Example]]:
    """Each pair as often as its source's weight and the temperature make it count."""
    weights = {name: source.weight for name, source in project.sources_of(ParallelSource).items()}
    sizes = {way: sum(weights.get(pair.sources, 1) for pair in pairs[way]) for way in pairs}

    def repeated(direction: Direction) -> Iterator[Example]:
        balance = (max(sizes.values()) / sizes[direction]) ** (1 - 1 / mix.temperature)
        for pair in pairs[direction]:
            times, rest = divmod(balance * weights.get(pair.sources, 1), 1)
            yield from [pair] * int(times + (rest > 0 and _lot("weight", pair) < rest))

    return {direction: list(repeated(direction)) for direction in pairs}


def _lot(purpose: str, pair: Example) -> float:
    """From 0 to 1, and the same for a verse in every edition, direction and seed."""
    source = pair.sources if pair.reference.isdecimal() else ""
    digest = hashlib.sha256(f"{purpose}\t{source}\t{pair.reference}".encode()).digest()
    return int.from_bytes(digest[:6]) / 2**48
