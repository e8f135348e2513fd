"""Whether a project has the kinds of source that a condition needs."""

from pathlib import Path

from hexapla.config.project import Project
from hexapla.config.sources import DictionarySource, ParallelSource, TextSource
from hexapla.direction import Direction
from hexapla.errors import HexaplaError, suggestion
from hexapla.layout import Condition, Training, has_bibles, scored_sets
from hexapla.trainings import (
    PARENT_SEGMENTATION,
    augmented_directions,
    dev_sets,
    mix_of,
    parallel_directions,
    with_prerequisites,
)


def check_language(project: Project, language: str) -> None:
    known = {code for source in project.sources.values() for code in source.languages}
    if language not in known:
        raise HexaplaError(
            f"no source is in the language '{language}'. {suggestion(language, known)}"
        )


def check_parent(project: Project, recipe: str) -> Path | None:
    """Follows a recipe's parents to the first. Returns it, if it is a model on disk."""
    line = [recipe]
    while parent := project.recipe(line[-1]).parent:
        condition = Condition.named(parent)
        if condition is None:
            return Path(parent)
        if condition.recipe in line:
            raise HexaplaError(f"the recipe '{condition.recipe}' continues from itself.")
        line.append(condition.recipe)
    return None


def check_condition(project: Project, condition: Condition) -> None:
    try:
        for language in condition.direction:
            check_language(project, language)
        for training in with_prerequisites(project, [condition]):
            _check_training(project, training)
        _check_direction(project, condition)
    except HexaplaError as error:
        raise HexaplaError(f"{condition} cannot run: {error}") from None


def _check_direction(project: Project, condition: Condition) -> None:
    named = project.mix(condition.data).directions
    languages = {code for name in named for code in Direction.parse(name)}
    if named and not set(condition.direction) <= languages:
        raise HexaplaError(f"the mix '{condition.data}' has only {', '.join(sorted(languages))}.")
    if len(set(named)) == 1 and str(condition.direction) not in named:
        raise HexaplaError(f"the mix '{condition.data}' has only {named[0]}.")
    if not scored_sets(project, condition.direction):
        raise HexaplaError(f"nothing scores {condition.direction}. Add a source of kind testset.")


def _check_training(project: Project, training: Training) -> None:
    _check_segmentation(project, training.condition)
    directions = parallel_directions(project, training)
    for direction in directions:
        if not (has_bibles(project, direction) or project.sources_of(ParallelSource, *direction)):
            raise HexaplaError(
                f"there is no parallel text for {direction}. Add a Bible in each language, or a "
                "source of kind parallel."
            )
    if not any(dev_sets(project, direction) for direction in directions):
        raise HexaplaError("training needs a dev set. Add a source of kind testset with role: dev.")
    mix, languages = mix_of(project, training), {code for way in directions for code in way}
    for direction in augmented_directions(project, training):
        if not set(direction) <= languages:
            raise HexaplaError(f"the model has no parallel text in a language of {direction}.")
        if mix.glossary and direction not in directions:
            raise HexaplaError(
                f"a glossary is learnt from parallel text, and {direction} has none."
            )
        can_induce = direction in directions
        needs_dictionary = (
            mix.examples or mix.words != "none" or (mix.word_by_word and not can_induce)
        )
        if needs_dictionary and not project.sources_of(DictionarySource, *direction):
            raise HexaplaError(f"it needs a source of kind dictionary for {direction.pair}.")
        # Between rounds, the training set's own side stands in for missing text.
        has_stand_in = training.step % 2 == 0 and direction.pair in {way.pair for way in directions}
        needs_text = (mix.word_by_word or mix.back_translation) and not has_stand_in
        if needs_text and not project.sources_of(TextSource, direction.target):
            raise HexaplaError(
                f"it needs a source of kind text in {direction.target}: synthetic pairs are made "
                "from text in the language translated into."
            )


def _check_segmentation(project: Project, condition: Condition) -> None:
    continues = project.recipe(condition.recipe).parent is not None
    if continues and condition.segmentation != PARENT_SEGMENTATION:
        raise HexaplaError(
            f"the recipe '{condition.recipe}' keeps its parent's subwords. "
            f"Write segmentations: [{PARENT_SEGMENTATION}]."
        )
    if not continues:
        project.segmentation(condition.segmentation)
