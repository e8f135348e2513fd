"""The changes that a config asks for in the text of a source."""

from collections.abc import Callable, Sequence
from functools import partial

from hexapla.config.fields import Replacement
from hexapla.config.origin import Source
from hexapla.text import respell

Cleaner = Callable[[str], str]


def cleaner(source: Source, spelling: Sequence[Replacement]) -> Cleaner:
    """Normalises, then applies the source's `remove` and `replace`, then the spelling rules."""
    removals = [(pattern, "") for pattern in source.remove]
    return partial(respell, replacements=[*removals, *source.replace, *spelling])
