"""The lines of parallel sources and outside test sets, and how they are split."""

from typing import NamedTuple

from hexapla.config.project import Project
from hexapla.config.sources import AlignedSource, ParallelSource
from hexapla.corpus.examples import Example
from hexapla.corpus.split import first_of_groups, hashed_set
from hexapla.direction import Direction
from hexapla.files import read_rows
from hexapla.layout import Layout
from hexapla.text import match_key


class Line(NamedTuple):
    source: str
    place: str
    texts: dict[str, str]
    """By language."""

    def example(self, pair: Direction) -> Example:
        return Example(self.place, self.source, self.texts[pair.source], self.texts[pair.target])


def read_aligned_lines(layout: Layout, name: str, source: AlignedSource) -> list[Line]:
    return [
        Line(name, place, dict(zip(source.languages, texts, strict=True)))
        for place, *texts in read_rows(layout.extracted(name))
    ]


def split_parallel(project: Project, layout: Layout) -> list[tuple[Line, str]]:
    """Each line of every source that is not for training only, with its set.

    Lines that share a sentence, in any language and any source, form a group. The text of a
    group's first line decides its set, so lines added later follow the lines already there.
    """
    lines = [
        line
        for name, source in project.sources_of(ParallelSource).items()
        if not source.train_only
        for line in read_aligned_lines(layout, name, source)
    ]
    keys = [
        [key for _, text in sorted(line.texts.items()) if (key := match_key(text))]
        for line in lines
    ]
    return [
        (line, hashed_set("".join(keys[first][:1]), project.split))
        for line, first in zip(lines, first_of_groups(keys), strict=True)
    ]
