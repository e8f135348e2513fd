"""Plain text: its words, and shards the size of the training set to make synthetic pairs from."""

from collections import Counter
from collections.abc import Iterator

from hexapla.augment.parallel import training_pairs
from hexapla.config.project import Project
from hexapla.config.sources import TextSource, WordlistSource
from hexapla.corpus.leaks import LEAK, LeakGuard
from hexapla.errors import HexaplaError
from hexapla.files import read_lines, write_lines
from hexapla.layout import Layout, Sample
from hexapla.sources.notebook import Notebook
from hexapla.sources.notes import write_notes
from hexapla.sources.sampling import sample_lines
from hexapla.text import WORD
from hexapla.trainings import parallel_pairs

_SENTENCES_SAMPLED = 60_000


def plain_text(project: Project, layout: Layout, language: str, guard: LeakGuard) -> list[str]:
    """A sample of all the language's text, in random order, without what is held out."""
    lines = _lines(project, layout, TextSource, language)
    return [line for line in sample_lines(lines, _SENTENCES_SAMPLED, 0) if not guard.leaks(line)]


def count_words(project: Project, layout: Layout, language: str, text: list[str]) -> Counter[str]:
    """The words of this text, and the forms in the language's word lists."""
    # A word that is met once in text may be a slip, but one in a list is not.
    listed = dict.fromkeys(_lines(project, layout, WordlistSource, language), 2)
    return Counter(word for line in text for word in WORD.findall(line)) + Counter(listed)


def _lines(project: Project, layout: Layout, kind: type, language: str) -> Iterator[str]:
    for name in project.sources_of(kind, language):
        yield from read_lines(layout.extracted(name))


def write_sample(project: Project, layout: Layout, sample: Sample) -> None:
    lines, notebook = drawn_lines(project, layout, sample)
    write_lines(layout.sample(sample), lines)
    write_notes(layout.sample_notes(sample), notebook.notes())


def drawn_lines(project: Project, layout: Layout, sample: Sample) -> tuple[list[str], Notebook]:
    """A shard, and the lines that the leak guard took out of it."""
    mix, language = project.mix(sample.data), sample.direction.target
    sources = project.sources_of(TextSource, language)
    if not sources:
        return [p.second for p in training_pairs(layout, mix, sample.direction)], Notebook()

    def numbered() -> Iterator[str]:
        for name in sources:
            for number, line in enumerate(read_lines(layout.extracted(name)), 1):
                yield f"{name}, sentence {number}\t{line}"

    size, guard = _shard_size(project, layout, sample), LeakGuard.load(layout.held_out)
    needed = size * sample.shard
    # The guard is slow, so it sees only drawn lines; more are drawn if it takes too many.
    count = needed + needed // 10
    while True:
        drawn = sample_lines(numbered(), count, sample.seed)
        kept: dict[str, None] = {}
        notebook = Notebook()
        for place, line in (row.split("\t") for row in drawn):
            if not guard.leaks(line):
                kept[line] = None
            elif len(kept) >= needed - size:
                notebook.add(LEAK, place, line)
            if len(kept) == needed:
                return list(kept)[-size:], notebook
        if len(drawn) < count:
            raise HexaplaError(
                f"{sample.shard}x the {sample.direction} training set is {needed:,} sentences, but "
                f"the {language} text ({', '.join(sources)}) has {len(kept):,} that can be used: "
                f"enough for {len(kept) // size}x. Add text, or ask for less."
            )
        count *= 2


def _shard_size(project: Project, layout: Layout, sample: Sample) -> int:
    """A direction with no parallel text of its own goes by the model's smallest."""
    mix = project.mix(sample.data)
    pairs = parallel_pairs(mix, sample.direction)
    if sample.direction.pair in pairs:
        pairs = [sample.direction.pair]
    return min(len(training_pairs(layout, mix, pair)) for pair in pairs)
