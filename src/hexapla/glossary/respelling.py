"""How one language spells the words that it shares with another, learnt from examples."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from rapidfuzz.distance import Indel, Levenshtein

Rules = dict[str, str]
"""From a letter with its neighbours, as `e[k]ai`, to what is written for it."""

likeness = Indel.normalized_similarity
"""From 0 to 1: the share of two words' letters that they have in common, in order."""

# Letters to the left and right. Each context holds the one before it.
_CONTEXTS = ((0, 0), (0, 1), (1, 1), (1, 2), (2, 2))
_EDGE = "  "
# How many examples the narrower context counts for.
_PRIOR = 2
_LEAST_EXAMPLES = 3


def learn_rules(pairs: Iterable[tuple[str, str]]) -> Rules:
    """Only the rules that differ from those of a narrower context."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    narrower: dict[str, str] = {}
    for source, target in pairs:
        for place, written in enumerate(_written_for_each_letter(source, target)):
            chain = [source[place], *_contexts(source, place)]
            narrower.update(zip(chain[1:], chain, strict=False))
            for context in chain[1:]:
                counts[context][written] += 1
    rules: Rules = {}
    shares: dict[str, dict[str, float]] = {}
    for context, seen in counts.items():  # A narrower context was met first.
        if seen.total() < _LEAST_EXAMPLES:
            continue
        prior = shares.get(narrower[context], {narrower[context]: 1.0})
        shares[context] = own = {
            written: (seen[written] + _PRIOR * prior.get(written, 0)) / (seen.total() + _PRIOR)
            for written in (*prior, *seen)
        }
        if (best := max(own, key=own.__getitem__)) != max(prior, key=prior.__getitem__):
            rules[context] = best
    return rules


def respelt(word: str, rules: Mapping[str, str]) -> str:
    letters = list(word)
    for place in range(len(word)):
        for context in _contexts(word, place):
            letters[place] = rules.get(context, letters[place])
    return "".join(letters) or word


def _contexts(word: str, place: int) -> Iterator[str]:
    padded, at = f"{_EDGE}{word}{_EDGE}", place + len(_EDGE)
    for left, right in _CONTEXTS:
        yield f"{padded[at - left : at]}[{padded[at]}]{padded[at + 1 : at + 1 + right]}"


def _written_for_each_letter(source: str, target: str) -> list[str]:
    """The first of a run of changed letters takes all that is written for them, as `f` does `ph`.

    Added letters go with the one before them.
    """
    written = [""] * len(source)
    at = target_at = 0
    for start, target_start, length in Levenshtein.opcodes(source, target).as_matching_blocks():
        changed = target[target_at:target_start]
        if len(changed) == start - at:
            written[at:start] = changed
        else:
            written[at if start > at else max(at - 1, 0)] += changed
        at, target_at = start + length, target_start + length
        for place in range(start, at):
            written[place] += source[place]
    return written
