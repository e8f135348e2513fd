"""Learns a segmenter from parallel training text."""

from collections import defaultdict
from collections.abc import Iterator

from hexapla.augment.parallel import training_pairs
from hexapla.config.project import Project
from hexapla.config.sources import WordlistSource
from hexapla.files import read_lines, read_rows
from hexapla.layout import Layout, Segmenting
from hexapla.segment.learn import learn_segmenter
from hexapla.trainings import parallel_pairs


def write_segmenter(project: Project, layout: Layout, segmenting: Segmenting) -> None:
    mix, segmentation = project.mix(segmenting.data), project.segmentation(segmenting.segmentation)
    texts: dict[str, list[str]] = defaultdict(list)
    for pair in parallel_pairs(mix, segmenting.pair):
        for example in training_pairs(layout, mix, pair):
            texts[pair.source].append(example.first)
            texts[pair.target].append(example.second)
    words = {
        language: [
            word for name in segmentation.bias for word in _words(project, layout, name, language)
        ]
        for language in texts
    }
    segmenter = learn_segmenter(segmentation, project.languages, texts, words)
    segmenter.save(layout.segmenter(segmenting))


def _words(project: Project, layout: Layout, name: str, language: str) -> Iterator[str]:
    """A word list's forms or a dictionary's headwords, if they are in this language."""
    source = project.sources[name]
    if source.languages[0] != language:
        return
    if isinstance(source, WordlistSource):
        yield from read_lines(layout.extracted(name))
    else:
        yield from (word for kind, word, _ in read_rows(layout.extracted(name)) if kind == "word")
