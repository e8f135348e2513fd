"""The conditions of a project and a forecast of their cost, for `hexapla check`."""

from functools import cache
from typing import NamedTuple

from hexapla.augment.dictionary import Dictionary, Pair
from hexapla.augment.parallel import oversampled, training_pairs
from hexapla.augment.supplies import Demands, check_supplies
from hexapla.config.project import Project
from hexapla.config.sources import TextSource
from hexapla.corpus.tables import DataTable, Row
from hexapla.direction import Direction
from hexapla.layout import Layout, Training, grid
from hexapla.plan.costs import training_minutes, weights_of
from hexapla.trainings import (
    augmented_directions,
    mix_of,
    parallel_directions,
    training_of,
    with_prerequisites,
)

_BYTES_PER_WORD = 7
# Four bytes a weight, kept for Sockeye and for CTranslate2.
_BYTES_PER_WEIGHT = 8


class Size(NamedTuple):
    pairs: int
    words: int

    @classmethod
    def of(cls, pairs: list[Pair]) -> "Size":
        return cls(len(pairs), sum(a.count(" ") + b.count(" ") + 2 for a, b in pairs))


def plan_tables(project: Project, layout: Layout) -> list[DataTable]:
    """Needs the extracted sources and the corpora. Raises if a mix asks for more than they hold."""
    conditions = grid(project)
    trainings = with_prerequisites(project, conditions)
    check_supplies(project, layout, Demands.of(project, trainings))
    sizes = _Sizes(project, layout)
    costs = {}
    for training in trainings:
        size, recipe = sizes.of(training), project.recipe(training.condition.recipe)
        disk = size.words * _BYTES_PER_WORD + weights_of(recipe) * _BYTES_PER_WEIGHT
        costs[training] = size.pairs, training_minutes(recipe, size.words), disk / 1e6

    rows: list[Row] = []
    for condition in conditions:
        pairs, minutes, megabytes = costs[training_of(project, condition)]
        rows.append([str(condition), pairs, round(minutes, 1), round(megabytes)])
    _, all_minutes, all_megabytes = map(sum, zip(*costs.values(), strict=True))
    total: Row = [len(conditions), len(trainings), round(all_minutes / 60, 1), round(all_megabytes)]
    return [
        DataTable(
            "Conditions",
            "A rough forecast for one recent CPU core. A GPU is many times faster.",
            ["Condition", "Training pairs", "Training minutes", "Disk, MB"],
            rows,
        ),
        DataTable(
            "The whole grid",
            "A shared model counts once, and so does each reverse model for back-translation.",
            ["Conditions", "Trainings", "Core hours", "Disk, MB"],
            [total],
        ),
    ]


class _Sizes:
    def __init__(self, project: Project, layout: Layout) -> None:
        self._project, self._layout = project, layout
        self._dictionary = cache(lambda pair: Dictionary.load(project, layout, pair))
        self._parallel = cache(self._parallel_sizes)

    def of(self, training: Training) -> Size:
        mix = mix_of(self._project, training)
        directions = tuple(parallel_directions(self._project, training))
        parallel = self._parallel(training.condition.data, directions)
        parts = list(parallel.values())
        for direction in augmented_directions(self._project, training):
            shard = parallel.get(direction, min(parallel.values()))
            parts += [shard] * (mix.word_by_word + mix.back_translation)
            if self._project.sources_of(TextSource, direction.target):
                parts.append(Size(*(round(n * mix.glossed_text) for n in shard)))
            if mix.examples:
                parts.append(Size.of(self._dictionary(direction.pair).examples))
            if mix.words != "none":
                dictionary = self._dictionary(direction.pair)
                words = dictionary.words if mix.words == "all" else dictionary.one_mapping_each(0)
                parts.append(Size.of(words))
        return Size(*map(sum, zip(*parts, strict=True)))

    def _parallel_sizes(self, data: str, ways: tuple[Direction, ...]) -> dict[Direction, Size]:
        mix = self._project.mix(data)
        pairs = {way: training_pairs(self._layout, mix, way) for way in ways}
        repeated = oversampled(self._project, mix, pairs)
        return {way: Size.of([(e.first, e.second) for e in repeated[way]]) for way in ways}
