"""The settings of a segmentation, and the built-in ones."""

import re

from hexapla.config.fields import LanguageCode, Name, Settings

BUILT_IN_NAMES = ("tok", "syl", "char", "bpe-2k", "bpe-500")


class Segmentation(Settings):
    scheme: str
    """`tok`, `syl`, `char` or `bpe-<n>`. Languages under one BPE scheme learn it jointly."""
    languages: dict[LanguageCode, str] = {}
    """A scheme of its own for a language. BPE named here is learnt from that language alone."""
    bias: list[Name] = []
    """Dictionaries and word lists whose words join, once each, the text that BPE learns from."""


def built_in_segmentation(name: str) -> Segmentation | None:
    known = re.fullmatch(r"tok|syl|char|bpe-[1-9][0-9]*k?", name)
    return Segmentation(scheme=name) if known else None
