"""What every dictionary format is read into."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Tagged = dict[str, list[str]]
"""Texts by the file's own language tag."""

UNTAGGED = ""


class Entry(NamedTuple):
    """One sense of a headword, or one example, as the file has it."""

    kind: Literal["word", "example"]
    line: int
    heads: Tagged
    glosses: Tagged
    unusable: str = ""
    """The reason why it gives no pair, if the file shows one."""


def tagged(texts: Iterable[tuple[str, str]]) -> Tagged:
    """Groups (tag, text) by tag, leaving out blank texts."""
    groups: Tagged = {}
    for tag, text in texts:
        if text.strip():
            groups.setdefault(tag, []).append(text)
    return groups


def untagged(*texts: str) -> Tagged:
    return tagged((UNTAGGED, text) for text in texts)


def affix_if(*labels: str) -> str:
    """The reason "affix", if a part of speech or type of morpheme says that the entry is one."""
    kinds = ("affix", "prefix", "suffix", "infix", "circumfix", "interfix", "simulfix", "suprafix")
    words = {word.strip(".,") for label in labels for word in label.lower().split()}
    return "affix" if words & {*kinds, "pfx", "sfx", "pref", "suff"} else ""
