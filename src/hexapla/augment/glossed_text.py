"""Makes a source for plain text, a word at a time, as the verses translate each in its context."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from hexapla.augment.dictionary import Pair
from hexapla.augment.glossary_learning import RARE_TARGET
from hexapla.augment.lexicon import Lexicon
from hexapla.augment.placeholder_pairs import function_words
from hexapla.glossary.placeholders import PER_KIND, Dealer, Kind
from hexapla.text import around_words, capitalised, fold_letters, normalise

_LONGEST = 30
"""In words. A verse's sentence is seldom longer."""
_LEAST_IN_CONTEXT = 2

Context = tuple[str, str]
"""A word, after the word before it or after `_ANY`."""
_ANY, _NONE = "*", ""


def glossed_pairs(lines: Iterable[str], lexicon: Lexicon, seed: int) -> Iterator[Pair]:
    """A word that is rare in the verses becomes a placeholder on both sides."""
    choices, chance = _choices(lexicon), random.Random(seed)
    for line in lines:
        target = _rare_words_hidden(line, lexicon, Dealer(chance.randrange(PER_KIND)))
        if target is None:
            continue
        parts, before = around_words(target), _NONE
        for at in range(1, len(parts), 2):
            word = lexicon.target.folded.get(parts[at]) or fold_letters(parts[at])
            if found := choices.get((before, word)) or choices.get((_ANY, word)):
                (parts[at],) = chance.choices(*found)
            before = word
        if source := normalise("".join(parts)):
            yield capitalised(source), target


def _choices(lexicon: Lexicon) -> dict[Context, tuple[list[str], list[int]]]:
    """The source words for each context, with weights that favour the usual ones.

    The word before picks the inflection: after "will", "come" is a future. A function word may
    have no source word at all.
    """
    counts: dict[Context, Counter[str]] = defaultdict(Counter)
    functional = function_words(lexicon.target)
    for (sources, targets), links in zip(lexicon.sentences, lexicon.links, strict=True):
        aligned = {j: lexicon.source.usual[sources[i]] for i, j in links}
        for j, (before, word) in enumerate(zip([_NONE, *targets], targets, strict=False)):
            if j in aligned or word in functional:
                counts[before, word][aligned.get(j, _NONE)] += 1
                counts[_ANY, word][aligned.get(j, _NONE)] += 1
    unaligned = {(_ANY, word): Counter([_NONE]) for word in lexicon.target.counts}
    return {
        context: (list(seen), [count**2 for count in seen.values()])
        for context, seen in (unaligned | counts).items()
        if context[0] == _ANY or seen.total() >= _LEAST_IN_CONTEXT
    }


def _rare_words_hidden(line: str, lexicon: Lexicon, dealer: Dealer) -> str | None:
    """None if the line is too long, or has too many."""
    parts, known = around_words(line), lexicon.target
    if len(parts) // 2 > _LONGEST:
        return None
    in_a_name = False
    for at in range(1, len(parts), 2):
        word = parts[at]
        is_name = word[0].isdigit() or (at > 1 and word[0].isupper())
        if known.counts[fold_letters(word)] > RARE_TARGET and (
            word in known.written or not is_name
        ):
            in_a_name = False
        elif is_name and in_a_name and parts[at - 1] in (" ", "-", ".", ","):
            parts[at - 1] = parts[at] = ""
        elif placeholder := dealer.deal(Kind.NAME if is_name else Kind.WORD):
            parts[at], in_a_name = placeholder, is_name
        else:
            return None
    return "".join(parts)
