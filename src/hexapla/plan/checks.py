"""The checks on a config that look across its parts and at the disk. They run before any job."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hexapla.config.bibles import BibleSource
from hexapla.config.document import Document
from hexapla.config.engines import check_engine
from hexapla.config.load import validate
from hexapla.config.origin import Origin
from hexapla.config.project import Project
from hexapla.config.sources import DictionarySource, OutsideSet, ParallelSource, WordlistSource
from hexapla.corpus.editions import scored_editions
from hexapla.errors import HexaplaError, suggestion
from hexapla.layout import DEV, DEV_BOOKS, SPLIT_SETS, TRAIN, conditions_of, installed
from hexapla.plan.drafts import check_draft
from hexapla.plan.feasibility import check_condition, check_language, check_parent
from hexapla.segment.syllable_tables import table_for
from hexapla.trainings import PARENT_SEGMENTATION


def checked_project(paths: Sequence[Path], overrides: Mapping[str, Any] | None = None) -> Project:
    document = Document(paths, overrides)
    project = validate(document)

    @contextmanager
    def at(*place: str | int) -> Iterator[None]:
        try:
            yield
        except HexaplaError as error:
            raise document.error(place, str(error)) from None

    for name, source in project.sources.items():
        with at("sources", name):
            if isinstance(source, OutsideSet) and name in (TRAIN, *SPLIT_SETS):
                raise HexaplaError("the split has a set of this name. Give the source another.")
        with at("sources", name, "path"):
            if not source.can_be_fetched:
                _check_exists(source.path)
            _check_unshared(project, name)
    for code, language in project.languages.items():
        with at("languages", code):
            check_language(project, code)
            if language.syllables:
                table_for(language.syllables, code)
    with at("split", "editions"):
        scored_editions(project)
    with at("choose_by"):
        _check_chooser(project)
    for name, segmentation in project.segmentations.items():
        with at("segmentations", name, "languages"):
            for code in segmentation.languages:
                check_language(project, code)
        with at("segmentations", name, "bias"):
            _check_sources(project, segmentation.bias, DictionarySource, WordlistSource)
    for name, mix in project.data.items():
        with at("data", name, "sources"):
            _check_sources(project, mix.sources, BibleSource, ParallelSource)
    for name, recipe in project.recipes.items():
        with at("recipes", name):
            check_engine(recipe)
            if recipe.engine == "sockeye-mxnet" and not installed(recipe.engine).exists():
                _check_mxnet()
        with at("recipes", name, "parent"):
            if folder := check_parent(project, name):
                _check_exists(folder)
    axes = {"segmentations": project.segmentation, "data": project.mix, "recipes": project.recipe}
    for index, experiment in enumerate(project.experiments):
        for axis, look_up in axes.items():
            with at("experiments", index, axis):
                for name in getattr(experiment, axis):
                    if (axis, name) != ("segmentations", PARENT_SEGMENTATION):
                        look_up(name)
        with at("experiments", index):
            for condition in {
                each._replace(seed=0): each for each in conditions_of(experiment)
            }.values():
                check_condition(project, condition)
    for name, request in project.drafts.items():
        for side in ("source", "target"):
            with at("drafts", name, side):
                _check_sources(project, [getattr(request, side)], BibleSource)
        with at("drafts", name):
            check_draft(project, name)
    return project


def _check_exists(path: Path) -> None:
    if path.exists():
        return
    folder = next(parent for parent in path.parents if parent.exists())
    missing, *rest = path.relative_to(folder).parts
    names = (child.name for child in folder.iterdir()) if folder.is_dir() else ()
    near = difflib.get_close_matches(missing, names, n=1)
    hint = (
        f"Did you mean '{folder.joinpath(near[0], *rest)}'?"
        if near
        else f"Paths start from {Path.cwd()}."
    )
    raise HexaplaError(f"there is no file or folder '{path}'. {hint}")


def _check_unshared(project: Project, name: str) -> None:
    """Two downloads into one place would replace each other, or the second never be made."""
    origin = set(Origin.model_fields)
    source = project.sources[name]
    for other_name, other in project.sources.items():
        inside = source.path.is_relative_to(other.path) and not source.path.exists()
        overlaps = inside or source.path == other.path
        both_fetched = source.can_be_fetched and other.can_be_fetched
        same = source.model_dump(include=origin) == other.model_dump(include=origin)
        if overlaps and both_fetched and not same:
            raise HexaplaError(f"'{other_name}' downloads to {other.path}. Choose another path.")


def _check_mxnet() -> None:
    from hexapla.train.reference.mxnet_install import mxnet_obstacle

    if obstacle := mxnet_obstacle():
        raise HexaplaError(obstacle)


def _check_chooser(project: Project) -> None:
    outside = [name for name, s in project.sources_of(OutsideSet).items() if s.role == DEV]
    choices = [DEV, *[DEV_BOOKS] * bool(project.split.dev), *outside]
    if project.choose_by not in choices:
        hint = suggestion(project.choose_by, choices)
        raise HexaplaError(f"'{project.choose_by}' is not one of the dev sets. {hint}")


def _check_sources(project: Project, names: Sequence[str], *kinds: type) -> None:
    choices = [name for kind in kinds for name in project.sources_of(kind)]
    for name in names:
        if name not in choices:
            raise HexaplaError(
                f"'{name}' is not a source that fits here. {suggestion(name, choices)}"
            )
