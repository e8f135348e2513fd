"""Teaches placeholders: puts the same one for a word and for its translation, in real pairs."""

import random
from collections.abc import Iterator, Sequence

from hexapla.augment.dictionary import Pair
from hexapla.augment.lexicon import Lexicon, Vocabulary
from hexapla.glossary.glossary import Glossary
from hexapla.glossary.placeholders import PER_KIND, Dealer, Kind
from hexapla.text import around_words, fold_letters

# In this share of the pairs, up to this share of the content words become placeholders too. Text
# from outside the Bible has that many words that the model does not know.
_DRILLED_PAIRS, _DRILLED_WORDS = 0.25, 0.6
# The commonest words, up to this number and this share of a text, are taken for function words.
_FUNCTION_WORDS, _FUNCTION_SHARE = 120, 0.55


def with_placeholders(
    pairs: Sequence[Pair], lexicon: Lexicon, glossary: Glossary, seed: int
) -> Iterator[Pair]:
    """`lexicon` is that of these pairs."""
    chance = random.Random(seed)
    functional = function_words(lexicon.source), function_words(lexicon.target)
    for pair, (sources, targets), links in zip(
        pairs, lexicon.sentences, lexicon.links, strict=True
    ):
        share = chance.uniform(0, _DRILLED_WORDS) if chance.random() < _DRILLED_PAIRS else 0
        dealer = Dealer(chance.randrange(PER_KIND))
        source_parts, target_parts = map(around_words, pair)
        for i, j in links:
            source, target = sources[i], targets[j]
            entry = glossary.entry(source)
            is_glossed = entry and fold_letters(entry.text) == target
            is_content = source not in functional[0] and target not in functional[1]
            if is_glossed or (is_content and chance.random() < share):
                kind = Kind.NAME if lexicon.are_names(source, target) else Kind.WORD
                if placeholder := dealer.deal(kind):
                    source_parts[2 * i + 1] = target_parts[2 * j + 1] = placeholder
        yield "".join(source_parts), "".join(target_parts)


def function_words(vocabulary: Vocabulary) -> set[str]:
    words, room = set(), _FUNCTION_SHARE * vocabulary.counts.total()
    for word, count in vocabulary.counts.most_common(_FUNCTION_WORDS):
        if (room := room - count) < 0:
            break
        words.add(word)
    return words
