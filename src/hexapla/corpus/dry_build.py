"""Runs the workflow's data stages in one process, as `hexapla check` does."""

from collections.abc import Callable

from hexapla.config.bibles import BibleSource
from hexapla.config.project import Project
from hexapla.corpus.bible_alignment import align_bibles
from hexapla.corpus.build import build_corpus, hold_out
from hexapla.direction import Direction
from hexapla.layout import Layout, grid
from hexapla.sources.extract import extract_source
from hexapla.sources.fetch import fetch
from hexapla.trainings import trained_directions, with_prerequisites


def build_data(project: Project, layout: Layout, announce: Callable[[str], object]) -> None:
    """Fetches and reads every source, and builds the corpora that the grid needs."""
    for name, source in project.sources.items():
        announce(f"Reading {name}")
        fetch(source)
        extract_source(source, project.spelling, layout.extracted(name), layout.source_notes(name))
    if bibles := project.sources_of(BibleSource):
        announce("Aligning the Bibles")
        align_bibles({name: layout.extracted(name) for name in bibles}, layout.aligned_bibles)
    announce("Splitting")
    hold_out(project, layout)
    for pair in _pairs_in_use(project):
        announce(f"Building the corpus {pair}")
        build_corpus(project, layout, pair)


def _pairs_in_use(project: Project) -> list[Direction]:
    conditions = grid(project)
    directions = [condition.direction for condition in conditions]
    for training in with_prerequisites(project, conditions):
        directions += trained_directions(project, training)
    return sorted({direction.pair for direction in directions})
