"""Builds a direction's glossary from its verses, its dictionaries and its plain text."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from hexapla.augment.dictionary import Pair
from hexapla.augment.lexicon import Lexicon, Vocabulary
from hexapla.glossary.glossary import (
    ALIKE,
    LONGEST_WORD,
    SHORTEST_COGNATE,
    SHORTEST_STEM,
    Glossary,
    divisions,
    opening,
    triples_in,
)
from hexapla.glossary.respelling import Rules, learn_rules, likeness
from hexapla.text import WORD, fold_letters

RARE_TARGET = 15
"""A model does not learn to write a word that it meets no more often than this."""
_RARE_SOURCE = 30
_NAMES_ALIKE = 0.5
_LEAST_LINKS, _LEAST_STEMS = 2, 5
_LEAST_TARGET_COUNT, _MOST_TARGET_WORDS = 2, 50_000
_NAME_WEIGHT = 0.25
_LEAST_COGNATE_SHARE = 0.1


def learn_glossary(lexicon: Lexicon, dictionary: Sequence[Pair], text: Counter[str]) -> Glossary:
    """`text` counts the words of any other text in the target language."""
    source = lexicon.source
    target = Vocabulary(lexicon.target.written + text)
    aligned = {word: counts.most_common(1)[0][0] for word, counts in lexicon.translations.items()}
    listed = _one_translation_each(dictionary, target)
    alike = {
        word: translation
        for word, translation in aligned.items()
        if lexicon.are_names(word, translation) and likeness(word, translation) >= _NAMES_ALIKE
    }
    names = {
        word: lexicon.target.usual[translation]
        for word, translation in alike.items()
        if lexicon.target.counts[translation] <= RARE_TARGET and word.isalpha()
    }
    words = {
        word: translation
        for word in (*listed, *aligned)
        if word not in alike and (translation := _rare_translation(lexicon, word, listed.get(word)))
    }
    usual = [
        target.usual[word]
        for word, count in target.counts.most_common(_MOST_TARGET_WORDS)
        if count >= _LEAST_TARGET_COUNT and word.isalpha()
    ]
    stems, prefixes, suffixes = _morphology(listed, source)
    return Glossary(
        names=names,
        words=words,
        known=frozenset(_left_to_the_model(lexicon, alike) - names.keys() - words.keys()),
        stems=stems,
        prefixes=prefixes,
        suffixes=suffixes,
        openings=_common_openings(source),
        triples=frozenset(triple for word in source.counts for triple in triples_in(word)),
        name_rules=learn_rules(alike.items()),
        word_rules=_cognate_rules(lexicon, aligned, listed),
        target_names=[word for word in usual if word[0].isupper()],
        target_words=[word for word in usual if not word[0].isupper()],
    )


def _rare_translation(lexicon: Lexicon, word: str, listed: str | None) -> str | None:
    """The verses' usual translation, or else the dictionary's, if the model will not learn it."""
    count = lexicon.source.counts[word]
    if count > _RARE_SOURCE:
        return None
    for aligned, links in lexicon.translations.get(word, Counter()).most_common(1):
        # Two lists of the same names, each out of step, would vouch for a wrong one.
        if links >= max(_LEAST_LINKS + lexicon.target.is_name(aligned), count / 2):
            listed = lexicon.target.usual[aligned]
    if listed and (count <= 1 or lexicon.target.counts[fold_letters(listed)] <= RARE_TARGET):
        return listed
    return None


def _left_to_the_model(lexicon: Lexicon, alike: Mapping[str, str]) -> set[str]:
    """Every word that it has seen, but for rare numbers, and rare names with no sure spelling."""
    source = lexicon.source

    def is_as_good_as_new(word: str, count: int) -> bool:
        if word[0].isdigit():
            return count <= _RARE_SOURCE
        return count <= _LEAST_LINKS and source.is_name(word) and word not in alike

    return {word for word, count in source.counts.items() if not is_as_good_as_new(word, count)}


def _cognate_rules(
    lexicon: Lexicon, aligned: Mapping[str, str], listed: Mapping[str, str]
) -> Rules | None:
    pairs = {
        word: translation
        for word, translation in aligned.items()
        if lexicon.translations[word][translation] >= _LEAST_LINKS
        and not lexicon.source.is_name(word)
    } | dict(listed)
    long = [pair for pair in pairs.items() if len(pair[0]) >= SHORTEST_COGNATE]
    cognates = [pair for pair in long if likeness(*pair) >= ALIKE]
    return learn_rules(cognates) if len(cognates) > _LEAST_COGNATE_SHARE * len(long) else None


def _one_translation_each(dictionary: Sequence[Pair], target: Vocabulary) -> dict[str, str]:
    """For headwords of one word: a translation that comes early, is common, or looks like it."""
    candidates: dict[str, list[str]] = defaultdict(list)
    for word, translation in dictionary:
        if WORD.fullmatch(word):
            candidates[fold_letters(word)].append(translation)

    def best(word: str) -> str:
        def merit(ranked: tuple[int, str]) -> float:
            rank, translation = ranked[0], fold_letters(ranked[1])
            is_cognate = likeness(word, translation) > 0.7
            return math.log1p(target.counts[translation]) - min(rank, 3) + 3 * is_cognate

        return max(enumerate(candidates[word]), key=merit)[1]

    return {word: best(word) for word in candidates}


def _morphology(
    listed: Mapping[str, str], source: Vocabulary
) -> tuple[dict[str, str], frozenset[str], frozenset[str]]:
    """The stems of the headwords, and the prefixes and suffixes that go with several of them."""
    # Inflection may change a word's last letter.
    stems = {word[:-1]: text for word, text in listed.items() if len(word) > SHORTEST_STEM + 1}
    stems |= {word: text for word, text in listed.items() if len(word) >= SHORTEST_STEM}
    seen: Counter[str] = Counter()
    affixes: list[dict[str, set[str]]] = [defaultdict(set), defaultdict(set)]
    for word, count in source.counts.items() if stems else ():
        for prefix, stem, suffix in divisions(word[:LONGEST_WORD]):
            if stem in stems:
                seen[stem] += count
                affixes[0][prefix].add(stems[stem])
                affixes[1][suffix].add(stems[stem])
    prefixes, suffixes = (
        frozenset({"", *(affix for affix, found in side.items() if len(found) >= _LEAST_STEMS)})
        for side in affixes
    )
    return (
        {s: "" if seen[s] > _RARE_SOURCE else text for s, text in stems.items()},
        prefixes,
        suffixes,
    )


def _common_openings(source: Vocabulary) -> frozenset[str]:
    """Common words that only ever opened a sentence pass for names, so names count for less."""
    names = Counter(opening(word) for word in source.counts if source.is_name(word))
    common = Counter(opening(word) for word in source.counts if not source.is_name(word))
    return frozenset(start for start, n in common.items() if n >= 2 + names[start] * _NAME_WEIGHT)
