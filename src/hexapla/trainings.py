"""Which models a condition needs, and what each of them learns from.

All of it follows from the condition's own settings, never from the rest of the grid.
"""

from collections.abc import Iterable
from pathlib import Path

from hexapla.config.mixes import Mix
from hexapla.config.project import Project
from hexapla.config.sources import TextSource
from hexapla.direction import Direction
from hexapla.layout import (
    DEV,
    BackTranslation,
    Condition,
    Sample,
    Segmenting,
    Training,
    scored_sets,
)

PARENT_SEGMENTATION = "parent"


def training_of(project: Project, condition: Condition) -> Training:
    mix = project.mix(condition.data)
    return _shared(project, Training(condition, 2 * mix.rounds - 1 if mix.augments else 0))


def with_prerequisites(project: Project, conditions: Iterable[Condition]) -> list[Training]:
    """Every training that these conditions need, each after those that it needs."""
    ordered: dict[Training, None] = {}

    def visit(training: Training) -> None:
        if training not in ordered:
            for shard in back_translations(project, training):
                visit(shard.translator)
            if isinstance(parent := parent_of(project, training), Training):
                visit(parent)
            ordered[training] = None

    for condition in conditions:
        visit(training_of(project, condition))
    return list(ordered)


def mix_of(project: Project, training: Training) -> Mix:
    """The mix as this step uses it: reverse models gain back-translation alone."""
    mix = project.mix(training.condition.data)
    if training.step % 2:
        return mix
    return mix.plain.model_copy(update={"back_translation": training.step and mix.back_translation})


def parallel_directions(project: Project, training: Training) -> list[Direction]:
    condition = training.condition
    named = map(Direction.parse, project.mix(condition.data).directions)
    directions = set(named) or {condition.direction}
    if project.recipe(condition.recipe).both_directions:
        directions |= {direction.reverse for direction in directions}
    return sorted(directions)


def augmented_directions(project: Project, training: Training) -> list[Direction]:
    if training.step == 0:
        return []
    named = sorted(set(map(Direction.parse, project.mix(training.condition.data).augment)))
    if not named:
        return [training.condition.direction]
    return named if training.step % 2 else [direction.reverse for direction in named]


def trained_directions(project: Project, training: Training) -> list[Direction]:
    parallel = parallel_directions(project, training)
    return sorted({*parallel, *augmented_directions(project, training)})


def parallel_pairs(mix: Mix, direction: Direction) -> list[Direction]:
    """The language pairs whose parallel text a mix takes for this direction."""
    return sorted({Direction.parse(name).pair for name in mix.directions} or {direction.pair})


def dev_sets(project: Project, pair: Direction) -> list[str]:
    """What training is checked against: the random dev set, or else the outside ones."""
    sets = scored_sets(project, pair)
    return [DEV] if DEV in sets else [name for name, role in sets.items() if role == DEV]


def parent_of(project: Project, training: Training) -> Training | Path | None:
    parent = project.recipe(training.condition.recipe).parent
    if parent is None:
        return None
    if condition := Condition.named(parent):
        return training_of(project, condition)
    return Path(parent)


def segmenting_of(project: Project, training: Training) -> Segmenting:
    condition = training.condition
    pair = parallel_pairs(project.mix(condition.data), condition.direction)[0]
    return Segmenting(pair, _plain_name(project, condition.data), condition.segmentation)


def _samples(project: Project, training: Training, direction: Direction, size: int) -> list[Sample]:
    """The shards of text in the direction's target language, for `size` times its training set."""
    if not project.sources_of(TextSource, direction.target):
        size = min(size, 1)  # The training set's own side stands in, and there is one of it.
    data = _plain_name(project, training.condition.data)
    return [Sample(direction, data, training.condition.seed, n) for n in range(1, size + 1)]


def word_by_word_samples(project: Project, training: Training) -> list[Sample]:
    return _augmenting_samples(project, training, mix_of(project, training).word_by_word)


def back_translations(project: Project, training: Training) -> list[BackTranslation]:
    shards = _augmenting_samples(project, training, mix_of(project, training).back_translation)
    if not shards:
        return []
    reverse = training.condition._replace(direction=training.condition.direction.reverse)
    translator = _shared(project, Training(reverse, training.step - 1))
    return [BackTranslation(translator, shard) for shard in shards]


def pivot_language(project: Project, condition: Condition) -> str | None:
    """A language to translate through, where the model has no parallel text for the direction."""
    direct = parallel_directions(project, training_of(project, condition))
    source, target = condition.direction
    if condition.direction in direct:
        return None
    return next((b for a, b in direct if a == source and Direction(b, target) in direct), None)


def _augmenting_samples(project: Project, training: Training, size: int) -> list[Sample]:
    directions = augmented_directions(project, training)
    return [shard for each in directions for shard in _samples(project, training, each, size)]


def _plain_name(project: Project, data: str) -> str:
    """The name of this mix with no added text, where it has one."""
    plain = project.mix(data).plain
    return next(
        (name for name in ["base", *sorted(project.data)] if project.mix(name) == plain), data
    )


def _shared(project: Project, training: Training) -> Training:
    """The one name that all conditions with the same model use for it."""
    condition = training.condition
    if training.step == 0:
        condition = condition._replace(data=_plain_name(project, condition.data))
    if training.step == 0 or project.mix(condition.data).augment:
        condition = condition._replace(direction=parallel_directions(project, training)[0])
    return Training(condition, training.step)
