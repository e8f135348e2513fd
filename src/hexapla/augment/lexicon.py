"""What the word alignments of parallel text say about each word."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from hexapla.augment.dictionary import Pair
from hexapla.corpus.word_alignment import WordAligner
from hexapla.text import WORD, fold_letters

_LEAST_SHARE = 0.1


class Vocabulary:
    """How often each word occurs, and whether it is a name."""

    def __init__(self, written: Counter[str]) -> None:
        self.written = written
        self.folded = {word: fold_letters(word) for word in self.written}
        self.counts: Counter[str] = Counter()
        """By folded form."""
        self.usual: dict[str, str] = {}
        """The spelling of each folded form: in lower case, if it is ever written so."""
        for word, count in self.written.most_common():
            folded = self.folded[word]
            self.counts[folded] += count
            # One line of a large text in lower case does not make a name a common word.
            in_lower_case = not word[0].isupper() and count * 20 > self.counts[folded]
            if folded not in self.usual or (in_lower_case and self.is_name(folded)):
                self.usual[folded] = word

    def is_name(self, folded: str) -> bool:
        """Numbers count as names."""
        first = self.usual[folded][0]
        return first.isupper() or first.isdigit()


class Entry(NamedTuple):
    word: str
    translation: str
    links: int
    """How often the two are aligned."""
    occurrences: int
    """Of the word."""
    example: int
    """The first pair in which they are."""


class Lexicon:
    """Induced from sentence pairs alone."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        written = [(WORD.findall(source), WORD.findall(target)) for source, target in pairs]
        self.source, self.target = (
            Vocabulary(Counter(word for pair in written for word in pair[side])) for side in (0, 1)
        )
        self.sentences = [
            ([self.source.folded[w] for w in source], [self.target.folded[w] for w in target])
            for source, target in written
        ]
        aligner = WordAligner.train(self.sentences)
        self.links = [aligner.sure_links(*pair) for pair in self.sentences]

    @cached_property
    def translations(self) -> dict[str, Counter[str]]:
        """How often each source word is aligned with each target word, all folded."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for _, source, target in self._linked_words():
            counts[source][target] += 1
        return dict(counts)

    def entries(self) -> list[Entry]:
        """In alphabetical order, each word's commonest translation first.

        A translation that is met once, or in few of the word's links, is most often chance. A
        name's is kept, as names are rare and easy to align.
        """
        examples = {(source, target): n for n, source, target in reversed(self._linked_words())}
        return [
            Entry(
                self.source.usual[source],
                self.target.usual[target],
                links,
                self.source.counts[source],
                examples[source, target],
            )
            for source, counts in sorted(self.translations.items())
            for target, links in counts.most_common()
            if links >= _LEAST_SHARE * counts.total()
            and (links > 1 or self.are_names(source, target))
        ]

    def are_names(self, source: str, target: str) -> bool:
        return self.source.is_name(source) and self.target.is_name(target)

    def _linked_words(self) -> list[tuple[int, str, str]]:
        return [
            (number, source[i], target[j])
            for number, (source, target) in enumerate(self.sentences)
            for i, j in self.links[number]
        ]
