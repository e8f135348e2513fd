"""Scores a condition's translations, stores the result, and picks the best condition."""

import hashlib
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from hexapla.augment.parallel import share_of_training_set
from hexapla.config.project import Project
from hexapla.corpus.word_counts import WordCounts
from hexapla.direction import Direction
from hexapla.errors import HexaplaError, error_in, suggestion
from hexapla.evaluate.language_id import LanguageIdentifier
from hexapla.evaluate.metrics import Statistics, corpus_score, sentence_statistics, signatures
from hexapla.evaluate.words import word_recall
from hexapla.files import file_sha256, read_json, read_lines, replacing, write_json
from hexapla.layout import DEV, TRAIN, Condition, Layout, grid, scored_sets
from hexapla.model.manifest import read_manifest

FORMAT = 1
Scores = dict[str, Any]
"""The content of a scores.json, which docs/report.md describes."""
_PACKAGES = ("hexapla", "torch", "ctranslate2", "sacrebleu")


def score_condition(project: Project, layout: Layout, condition: Condition) -> None:
    manifest = read_manifest(layout.model(condition))
    direction = condition.direction
    identifier = _identifier(layout, manifest.directions) if manifest.tagged else None
    pairs = share_of_training_set(layout, project.mix(condition.data), direction)
    trained = WordCounts.of(pair.second for pair in pairs).tokens
    arrays = {}

    def measure(set_name: str, references: list[str], pivoted: bool) -> Scores:
        path = layout.translation(condition, set_name, pivoted)
        translations = list(read_lines(path))
        if len(translations) != len(references):
            raise error_in(
                path, f"has {len(translations):,} lines, but its set has {len(references):,}."
            )
        found: Scores = {}
        for metric, counts in sentence_statistics(translations, references).items():
            arrays[_array_name(set_name, pivoted, metric)] = counts
            found[metric] = corpus_score(metric, counts)
        if identifier and direction.target in identifier.languages:
            found["off_target"] = identifier.off_target(translations, direction.target)
            found["references_off_target"] = identifier.off_target(references, direction.target)
        found["words"] = word_recall(translations, references, trained)
        return found

    sets = {}
    for name, role in scored_sets(project, direction).items():
        references = list(read_lines(layout.sentences(direction, name, direction.target)))
        sets[name] = {
            "role": role,
            "sentences": len(references),
            "digest": _digest(layout, condition, name),
            **measure(name, references, pivoted=False),
        }
        if layout.translation(condition, name, pivoted=True).exists():
            sets[name]["pivoted"] = measure(name, references, pivoted=True)

    with replacing(layout.statistics(condition)) as scratch, scratch.open("wb") as file:
        np.savez(file, allow_pickle=False, **{k: _narrow(v) for k, v in arrays.items()})
    write_json(
        layout.scores(condition),
        {
            "format": FORMAT,
            "condition": str(condition),
            "zero_shot": str(direction) not in manifest.directions,
            "signatures": signatures(),
            "versions": {package: version(package) for package in _PACKAGES},
            "sets": sets,
            "training": manifest.training,
        },
    )


def read_scores(path: Path) -> Scores:
    try:
        scores = read_json(path)
        if scores["format"] > FORMAT:
            raise error_in(path, f"is in format {scores['format']}, of a later Hexapla. Upgrade.")
    except (ValueError, KeyError, TypeError) as error:
        raise error_in(path, f"is damaged ({error}). Delete it to score again.") from None
    return scores


def current_scores(project: Project, layout: Layout, condition: Condition) -> Scores | None:
    """A condition's scores, if they are of the sets and translations that are on disk now."""
    try:
        scores = read_scores(layout.scores(condition))
        now = {
            name: (role, _digest(layout, condition, name))
            for name, role in scored_sets(project, condition.direction).items()
        }
    except FileNotFoundError:
        return None
    then = {name: (found["role"], found["digest"]) for name, found in scores["sets"].items()}
    return scores if now == then and layout.statistics(condition).exists() else None


def read_statistics(
    layout: Layout, condition: Condition, set_name: str, metrics: Sequence[str], pivoted: bool
) -> Statistics:
    with np.load(layout.statistics(condition)) as arrays:
        return {metric: arrays[_array_name(set_name, pivoted, metric)] for metric in metrics}


def choosing_set(project: Project, scores: Scores) -> str | None:
    """The set in `choose_by` or, for a pair that lacks it, its first dev set. Never a test set."""
    dev = [name for name, s in scores["sets"].items() if s["role"] == DEV and s["sentences"]]
    return project.choose_by if project.choose_by in dev else next(iter(dev), None)


def choose(project: Project, candidates: Mapping[Condition, Scores]) -> Condition | None:
    """The condition of one direction with the highest dev chrF. None if no dev set can tell."""
    chooser = choosing_set(project, next(iter(candidates.values())))
    if chooser is None:
        return next(iter(candidates)) if len(candidates) == 1 else None
    return max(candidates, key=lambda condition: candidates[condition]["sets"][chooser]["chrf"])


def best_condition(layout: Layout, direction: Direction | None = None) -> Condition:
    from hexapla.config.load import load_project

    project = load_project(layout.resolved_config)
    conditions = grid(project)
    names = sorted({str(condition.direction) for condition in conditions})
    if direction is None and len(names) > 1:
        raise error_in(layout.root, f"has several directions. Name one: {', '.join(names)}.")
    name = str(direction or names[0])
    if name not in names:
        raise error_in(layout.root, f"has no direction {name}. {suggestion(name, names)}")
    finished = {
        condition: scores
        for condition in conditions
        if str(condition.direction) == name
        and (scores := current_scores(project, layout, condition))
    }
    if not finished:
        raise error_in(layout.root, f"has no scored condition for {name}. Run the workflow first.")
    if best := choose(project, finished):
        return best
    raise HexaplaError(
        f"{name} has no dev set to choose a condition by. Name a model folder, or add a testset "
        "with role: dev."
    )


def _array_name(set_name: str, pivoted: bool, metric: str) -> str:
    return f"{set_name} {'pivoted' if pivoted else 'direct'} {metric}"


def _narrow(counts: np.ndarray) -> np.ndarray:
    return counts.astype(np.min_scalar_type(counts.max(initial=0)))


def _digest(layout: Layout, condition: Condition, set_name: str) -> str:
    direction = condition.direction
    paths = [layout.sentences(direction, set_name, language) for language in direction]
    paths.append(layout.translation(condition, set_name))
    return hashlib.sha256("".join(map(file_sha256, paths)).encode()).hexdigest()


def _identifier(layout: Layout, directions: Sequence[str]) -> LanguageIdentifier:
    texts: dict[str, list[str]] = {}
    for pair in sorted({Direction.parse(name).pair for name in directions}):
        for language in pair:
            texts.setdefault(language, []).extend(
                read_lines(layout.sentences(pair, TRAIN, language))
            )
    return LanguageIdentifier({language: lines for language, lines in texts.items() if lines})
