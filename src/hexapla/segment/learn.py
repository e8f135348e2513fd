"""Learning a segmenter from training text."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from hexapla.config.languages import Language
from hexapla.config.segmentations import Segmentation, merges_in
from hexapla.config.syllables import Syllables
from hexapla.segment.bpe_learning import learn_merges
from hexapla.segment.marks import MARK, Unit, units
from hexapla.segment.segmenter import LanguageRules, Segmenter
from hexapla.segment.syllable_induction import induce_syllables
from hexapla.segment.syllable_tables import table_for
from hexapla.text import APOSTROPHES, chunks

logger = logging.getLogger(__name__)


def learn_segmenter(
    segmentation: Segmentation,
    languages: Mapping[str, Language],
    texts: Mapping[str, Iterable[str]],
    words: Mapping[str, Iterable[str]],
) -> Segmenter:
    """A segmenter for the languages of `texts`. Each word in `words` counts once more for BPE."""
    rules: dict[str, LanguageRules] = {}
    tables: dict[str, dict[str, Any]] = {}
    for group in segmentation.groups(texts):
        scheme, name = segmentation.scheme_of(group[0]), "+".join(group)
        counts: Counter[Unit] = Counter()
        for code in group:
            language = languages.get(code, Language())
            edges = language.has_edge_apostrophes(code)
            rules[code] = LanguageRules(None if scheme == "tok" else name, edges, language.spelling)
            if scheme == "syl":
                tables[name] = _syllable_table(code, language, texts[code])
            elif scheme != "tok":
                counts.update(_count_units(texts[code], edges))
                counts.update(_count_units(words.get(code, ()), edges).keys())
        if scheme not in ("tok", "syl"):
            tables[name] = _bpe_table(counts, merges_in(scheme), name)
    return Segmenter(rules, tables)


def syllables_for(code: str, language: Language, lines: Iterable[str]) -> Syllables:
    """The description from the config, or else the built-in one, or else one induced from text."""
    if described := language.described_syllables(code):
        return described
    counts = _count_units(lines, language.has_edge_apostrophes(code))
    return induce_syllables(text for text, is_word in counts if is_word)


def _syllable_table(code: str, language: Language, lines: Iterable[str]) -> dict[str, Any]:
    description = syllables_for(code, language, lines)
    if not language.described_syllables(code):
        logger.warning(
            f"There is no description of the syllables of '{code}', so this one was induced from "
            f"its text. To correct it, copy it into the config.\n{description.as_yaml(code)}"
        )
    return {"kind": "syllables", **table_for(description, code)}


def _count_units(lines: Iterable[str], edge_apostrophes: bool) -> Counter[Unit]:
    counts: Counter[Unit] = Counter()
    for chunk, count in Counter(chain.from_iterable(map(chunks, lines))).items():
        for unit in units(chunk, edge_apostrophes):
            counts[unit] += count
    return counts


def _bpe_table(counts: Mapping[Unit, int], wanted: int, name: str) -> dict[str, Any]:
    words = {text: count for (text, is_word), count in counts.items() if is_word}
    merges = learn_merges(words, wanted)
    if len(merges) < wanted:
        logger.warning(
            f"BPE for {name}: the text allows {len(merges):,} merges, not the {wanted:,} asked "
            f"for. Going on with {len(merges):,}."
        )
    letters = set("".join(words))
    punctuation = {text.strip(MARK) for text, is_word in counts if not is_word}
    # An apostrophe that was seen as a letter may come as a quotation mark, and the other way round.
    either = (letters | punctuation).intersection(APOSTROPHES)
    return {
        "kind": "bpe",
        "letters": "".join(sorted(letters | either)),
        "punctuation": sorted(punctuation | either),
        "merges": merges,
    }
