"""The settings of a segmentation, and the built-in ones."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from hexapla.config.fields import LanguageCode, Name, Settings
from hexapla.config.languages import without_script
from hexapla.errors import suggestion

BUILT_IN_NAMES = ("tok", "syl", "char", "bpe-8k", "bpe-500")

_SCHEME = re.compile(r"tok|syl|char|bpe-(?P<number>[1-9][0-9]{0,8})(?P<thousands>k?)")
_ENGLISH = ("eng", "en")


def check_scheme(name: str) -> str:
    if not _SCHEME.fullmatch(name):
        size = re.search(r"[1-9][0-9]{0,8}k?", name.lower().replace(",", ""))
        advice = (
            f"Did you mean 'bpe-{size[0]}'?" if size else suggestion(name.lower(), BUILT_IN_NAMES)
        )
        raise ValueError(f"there is no scheme called '{name}'. {advice}")
    return name


Scheme = Annotated[str, AfterValidator(check_scheme)]


class Segmentation(Settings):
    scheme: Scheme
    """`tok`, `syl`, `char` or `bpe-<n>`. Languages under one BPE scheme learn it jointly. `syl`
    here leaves English as `tok`."""
    languages: dict[LanguageCode, Scheme] = {}
    """A scheme of its own for a language. BPE named here is learnt from that language alone."""
    bias: list[Name] = []
    """Dictionaries and word lists whose words join, once each, the text that BPE learns from."""

    def scheme_of(self, language: str) -> str:
        if language in self.languages:
            return self.languages[language]
        if self.scheme == "syl" and without_script(language) in _ENGLISH:
            return "tok"
        return self.scheme

    def groups(self, languages: Iterable[str]) -> list[list[str]]:
        """The languages, with those that learn their pieces together in one list."""
        codes = sorted(languages)
        joint = [code for code in codes if code not in self.languages and self.scheme != "syl"]
        alone = [[code] for code in codes if code not in joint]
        return [joint, *alone] if joint else alone


def merges_in(scheme: str) -> int:
    """The `n` of `bpe-<n>`, and 0 for any other scheme."""
    match = _SCHEME.fullmatch(scheme)
    if not match or not match["number"]:
        return 0
    return int(match["number"]) * (1000 if match["thousands"] else 1)


def built_in_segmentation(name: str) -> Segmentation | None:
    return Segmentation(scheme=name) if _SCHEME.fullmatch(name) else None
