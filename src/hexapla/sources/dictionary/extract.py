"""Turns the entries of any dictionary into clean word pairs and examples."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from hexapla.config.sources import DictionarySource
from hexapla.sources.cleaning import Cleaner
from hexapla.sources.dictionary.entry import UNTAGGED, Entry, Tagged
from hexapla.sources.dictionary.formats import dictionary_files, entries_of
from hexapla.sources.dictionary.glosses import alternatives, is_affix
from hexapla.sources.dictionary.sides import Sides, choose_sides, in_english
from hexapla.sources.notebook import Notebook
from hexapla.text import WORD

_MOST_PAIRS_A_SENSE = 1000


@dataclass(frozen=True)
class _Side:
    """The headwords or the glosses of one file."""

    tag: str
    english: bool
    clean: Cleaner
    max_words: int

    def texts(self, by_tag: Tagged) -> list[str]:
        cleaned = map(self.clean, by_tag.get(self.tag) or by_tag.get(UNTAGGED, []))
        return [text for text in cleaned if WORD.search(text)]

    def words(self, texts: list[str]) -> tuple[list[str], list[str]]:
        """The usable words and phrases, and the descriptions."""
        found = [alternatives(text, self.english, self.max_words) for text in texts]
        return [x for usable, _ in found for x in usable], [x for _, rest in found for x in rest]


def read_dictionary(
    source: DictionarySource, cleaners: Sequence[Cleaner], notebook: Notebook
) -> Iterator[tuple[str, str, str]]:
    """Distinct rows of `word` or `example`, and then the text in each of the source's languages."""
    seen = set()
    for file, format in dictionary_files(source, notebook).items():
        entries = list(entries_of(file, format, source, notebook))
        sides = (
            Sides(UNTAGGED, UNTAGGED, turned=False)
            if format == "table"
            else choose_sides(file, entries, source)
        )
        order = (1, 0) if sides.turned else (0, 1)
        english = in_english(file, sides, [source.languages[index] for index in order])
        head, gloss = (
            _Side(tag, is_english, cleaners[index], source.max_gloss_words)
            for tag, is_english, index in zip(sides[:2], english, order, strict=True)
        )
        if sides.turned:
            notebook.add("dictionary turned round", file.name, dropped=False)
        for entry in entries:
            drop = partial(_drop, notebook, file.place(entry.line))
            for pair in _pairs(entry, head, gloss, drop):
                row = (entry.kind, pair[order[0]], pair[order[1]])
                if row in seen:
                    drop("repeated pair", *pair)
                else:
                    seen.add(row)
                    yield row


def _pairs(
    entry: Entry, head: _Side, gloss: _Side, drop: Callable[..., None]
) -> list[tuple[str, str]]:
    heads, glosses = head.texts(entry.heads), gloss.texts(entry.glosses)
    if entry.unusable or not (heads and glosses):
        missing = "no gloss" if heads else "no headword"
        reason = missing if entry.kind == "word" else "example without a translation"
        drop(entry.unusable or reason, *heads, *glosses)
        return []
    if entry.kind == "example":
        return [(heads[0], glosses[0])]
    (forms, long_forms), (meanings, descriptions) = head.words(heads), gloss.words(glosses)
    if long_forms or descriptions:
        drop("description, not a translation", *(long_forms or heads), *(descriptions or glosses))
    elif not (forms and meanings):
        drop("no gloss" if forms else "no headword", *heads, *glosses)
    if len(forms) * len(meanings) > _MOST_PAIRS_A_SENSE:
        drop("too many alternatives", *heads, *glosses)
        return []
    pairs = dict.fromkeys((form, meaning) for form in forms for meaning in meanings)
    if affixes := [pair for pair in pairs if any(map(is_affix, pair))]:
        drop("affix", *affixes[0])
    return [pair for pair in pairs if not any(map(is_affix, pair))]


def _drop(notebook: Notebook, place: str, reason: str, *texts: str) -> None:
    notebook.add(reason, place, " = ".join(texts))
