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
from hexapla.draft.requests import candidates, draft_direction
from hexapla.layout import Layout, Training, grid
from hexapla.plan.costs import training_minutes, weights_of
from hexapla.plan.job_costs import final_growth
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


class _Forecast(NamedTuple):
    pairs: int
    minutes: float
    megabytes: float


def plan_tables(project: Project, layout: Layout) -> list[DataTable]:
    """Needs the extracted sources and the corpora. Raises if a mix asks for more than they hold."""
    conditions = grid(project)
    trainings = with_prerequisites(project, conditions)
    check_supplies(project, layout, Demands.of(project, trainings))
    sizes = _Sizes(project, layout)

    def forecast(training: Training, growth: float = 1) -> _Forecast:
        pairs, words = (round(n * growth) for n in sizes.of(training))
        recipe = project.recipe(training.condition.recipe)
        disk = words * _BYTES_PER_WORD + weights_of(recipe) * _BYTES_PER_WEIGHT
        return _Forecast(pairs, training_minutes(recipe, words), disk / 1e6)

    def slowest_final_model(direction: Direction) -> _Forecast:
        choices = (training_of(project, each) for each in candidates(project, direction))
        found = (forecast(each, final_growth(project, layout, each)) for each in choices)
        return max(found, key=lambda each: each.minutes)

    costs = {training: forecast(training) for training in trainings}
    drafted = sorted({draft_direction(project, name) for name in project.drafts})
    finals = {f"final model of {way}, at most": slowest_final_model(way) for way in drafted}
    listed = {str(condition): costs[training_of(project, condition)] for condition in conditions}
    rows: list[Row] = [
        [name, pairs, round(minutes, 1), round(megabytes)]
        for name, (pairs, minutes, megabytes) in (listed | finals).items()
    ]
    trained = [*costs.values(), *finals.values()]
    _, all_minutes, all_megabytes = map(sum, zip(*trained, strict=True))
    total: Row = [len(conditions), len(trained), round(all_minutes / 60, 1), round(all_megabytes)]
    return [
        DataTable(
            "Conditions",
            "A rough forecast for one recent CPU core. A GPU is many times faster.",
            ["Condition", "Training pairs", "Training minutes", "Disk, MB"],
            rows,
        ),
        DataTable(
            "The whole grid",
            "A shared model counts once, as do reverse models for back-translation and final ones.",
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
