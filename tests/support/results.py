"""Stand-in results: made-up text, and "models" that get a chosen share of words wrong."""

import functools
import itertools
import random
from dataclasses import asdict
from pathlib import Path

import yaml

from hexapla.config.project import Project
from hexapla.evaluate.scores import score_condition
from hexapla.files import read_lines, write_json, write_lines, write_rows, write_text
from hexapla.layout import TRAIN, Layout, grid, scored_sets
from hexapla.model.manifest import SEGMENTER, Manifest, write_manifest
from hexapla.segment.learn import learn_segmenter
from hexapla.train.encoding import VOCABULARY_FILES
from hexapla.train.job import Outcome

ALPHABETS = {
    "eng": ("thsnrdlwf", "eaoi"),
    "swh": ("kmwnztbyj", "aiu"),
    "ita": ("cpvglmz", "oie"),
    "heb": ("בגדכלמנ", "אוי"),
}
BOOKS = ("GEN", "EXO", "PSA", "ISA", "MAT", "LUK", "ACT", "REV")
WORDS = 8000
ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, WORDS + 1)))


@functools.cache
def vocabulary(language):
    rng = random.Random(language)
    consonants, vowels = ALPHABETS[language]
    words = [
        "".join(rng.choice(consonants) + rng.choice(vowels) for _ in range(len(str(rank))))
        for rank in range(WORDS)
    ]
    return [f"Q{word}" if rank % 40 == 39 else word for rank, word in enumerate(words)]


def make_project(folder: Path, experiments, **settings):
    """A project with a Bible in each language of its experiments, and the layout of its results."""
    languages = {code for e in experiments for name in e["directions"] for code in name.split("-")}
    sources = {
        code: {"kind": "bible", "language": code, "path": str(folder), "licence": "CC0"}
        for code in sorted(languages)
    }
    config = {"name": "stand-in", "experiments": experiments, **settings}
    config["sources"] = sources | settings.get("sources", {})
    layout = Layout(folder / "results" / config["name"])
    write_text(layout.resolved_config, yaml.safe_dump(config))
    return Project.model_validate(config), layout


def write_corpora(project, layout, train=400, dev=60, test=120):
    for pair in {condition.direction.pair for condition in grid(project)}:
        for name, role in {TRAIN: TRAIN, **scored_sets(project, pair)}.items():
            count = {TRAIN: train, "dev": dev, "test": test}[role]
            rng = random.Random(name)
            meanings = [
                rng.choices(range(WORDS), cum_weights=ZIPF, k=rng.randint(4, 44))
                for _ in range(count)
            ]
            for language in pair:
                words = vocabulary(language)
                lines = (" ".join(words[rank] for rank in line) + "." for line in meanings)
                write_lines(layout.sentences(pair, name, language), lines)
            places = (
                f"{BOOKS[n * len(BOOKS) // count]} {n // 30 + 1}:{n % 30 + 1}" for n in range(count)
            )
            write_rows(layout.references(pair, name), ([p, "+".join(pair)] for p in places))
        write_json(layout.corpus(pair) / "notes.json", [])


def add_segmenter(project, layout, condition):
    """Gives a finished condition a real segmenter and vocabulary, learnt from some of its text."""
    direction, model = condition.direction, layout.model(condition)
    texts = {
        language: list(read_lines(layout.sentences(direction, TRAIN, language)))[:1000]
        for language in direction
    }
    languages = {language: project.language(language) for language in direction}
    segmenter = learn_segmenter(project.segmentation(condition.segmentation), languages, texts, {})
    for language, file in zip(direction, VOCABULARY_FILES, strict=True):
        pieces = {piece for line in texts[language] for piece in segmenter.segment(line, language)}
        write_json(model / file, {piece: number for number, piece in enumerate(sorted(pieces))})
    segmenter.save(model / SEGMENTER)


def spoil(lines, language, error_rate, seed):
    rng, words = random.Random(seed), vocabulary(language)
    return [
        " ".join(rng.choice(words) if rng.random() < error_rate else word for word in line.split())
        for line in lines
    ]


def finish(project, layout, condition, error_rate, seed=None, translate=None):
    """Writes all that the workflow would for one condition. `error_rate` may be given by set."""
    direction, mix = condition.direction, project.mix(condition.data)
    rates = {}
    for name in scored_sets(project, direction):
        rates[name] = error_rate[name] if isinstance(error_rate, dict) else error_rate
        references = list(read_lines(layout.sentences(direction, name, direction.target)))
        lines = spoil(references, direction.target, rates[name], seed or str(condition))
        write_lines(layout.translation(condition, name), translate(name) if translate else lines)

    updates = int(1000 * mix.fraction * (1 + mix.back_translation + mix.word_by_word))
    curve = [
        {"update": update, "seconds": update / 5, "train_loss": loss, "dev_loss": loss + 0.3}
        for update in range(updates // 20, updates + 1, updates // 20)
        for loss in [2 + max(rates.values()) * 3 + 400 / (update + 50)]
    ]
    outcome = Outcome(updates / 5, updates, updates * 20, 0, "no hardware", curve)
    manifest = Manifest(
        directions=mix.directions or [str(direction)],
        direction=str(direction),
        tagged=bool(mix.directions),
        recipe=project.recipe(condition.recipe).model_dump(mode="json"),
        seed=condition.seed,
        training=asdict(outcome),
    )
    layout.model(condition).mkdir(parents=True, exist_ok=True)
    write_manifest(layout.model(condition), manifest)
    part = {"direction": str(direction), "part": "parallel", "pairs": outcome.pairs}
    write_json(
        layout.mix_notes(condition), {"parts": [{**part, "unknown_rate": None}], "notes": []}
    )
    score_condition(project, layout, condition)
