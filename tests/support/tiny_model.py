"""A toy language pair, and a model that really learns it in a few seconds.

Toy "swh" is number words with a full stop, and toy "eng" their translation word by word:
`Moja tatu mbili.` is `One three two.`
"""

import dataclasses
import random

from hexapla.config.recipes import Recipe
from hexapla.config.segmentations import Segmentation
from hexapla.direction import Direction
from hexapla.files import write_rows
from hexapla.segment.learn import learn_segmenter
from hexapla.train.job import Machine, TrainingJob
from hexapla.train.store import trained_model

WORDS = {
    "swh": ["moja", "mbili", "tatu", "nne", "tano", "sita", "saba", "nane", "tisa", "kumi"],
    "eng": ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
    "ita": ["uno", "due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove", "dieci"],
}

TINY = Recipe(
    encoder_layers=1,
    decoder_layers=1,
    width=32,
    heads=2,
    feed_forward=64,
    optimizer="muon",
    learning_rate=2e-2,
    schedule="linear",
    warmup=0.1,
    batch_size=512,
    updates=250,
)


def toy_pairs(count, seed=0, direction="swh-eng"):
    """(source, target) sentences of two to six different words."""
    generator = random.Random(seed)
    sentences = [generator.sample(range(10), generator.randint(2, 6)) for _ in range(count)]
    return [
        tuple(
            " ".join(WORDS[language][number] for number in numbers).capitalize() + "."
            for language in Direction.parse(direction)
        )
        for numbers in sentences
    ]


def toy_job(folder, directions=("swh-eng",), scheme="tok", pairs=1000, seed=1, **recipe):
    """Writes a job's files into `folder`. Other keywords change the recipe."""
    texts = {}
    for name, count, pair_seed in (("dev", 50, 101), ("train", pairs, 100)):
        rows = [(way, *pair) for way in directions for pair in toy_pairs(count, pair_seed, way)]
        write_rows(folder / f"{name}.tsv", rows)
    for way, *pair in rows:
        for language, text in zip(Direction.parse(way), pair, strict=True):
            texts.setdefault(language, []).append(text)
    learn_segmenter(Segmentation(scheme=scheme), {}, texts, {}).save(folder / "segmenter.json")
    return TrainingJob(
        train=folder / "train.tsv",
        dev=folder / "dev.tsv",
        segmenter=folder / "segmenter.json",
        recipe=Recipe(**TINY.model_dump() | recipe),
        seed=seed,
        tagged=len(directions) > 1,
    )


def tiny_model(folder, environments, parent=None, **options):
    """A full model folder under `folder`, trained on `toy_job(folder, **options)`."""
    job = dataclasses.replace(toy_job(folder, **options), parent=parent)
    return trained_model(job, Machine(environments, threads=1, device="cpu"), folder / "store")
