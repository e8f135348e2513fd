"""A job's text and vocabularies, as the files that `sockeye-train` reads."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hexapla.config.recipes import Recipe
from hexapla.errors import HexaplaError
from hexapla.files import write_lines
from hexapla.train.corpus import Corpus
from hexapla.train.encoding import VOCABULARY_FILES, Pieces, Vocabularies
from hexapla.train.reference.arguments import Options

logger = logging.getLogger(__name__)


def training_pairs(corpus: Corpus) -> list[Pieces]:
    sides = []
    for sentences, vocabulary in zip(corpus.pairs, corpus.vocabularies, strict=True):
        pieces = np.array(sorted(vocabulary, key=vocabulary.__getitem__), dtype=object)
        closed = np.split(pieces[sentences.ids], sentences.starts[1:])
        sides.append([sentence[:-1].tolist() for sentence in closed])
    return _without_empty(list(map(Pieces, *sides)), "training")


def dev_pairs(corpus: Corpus) -> list[Pieces]:
    return _without_empty([pair for _, pair in corpus.dev], "dev")


def _without_empty(pairs: Sequence[Pieces], name: str) -> list[Pieces]:
    """Sockeye skips such a pair in silence, or dies of it."""
    whole = [pair for pair in pairs if pair.source and pair.target]
    if empty := len(pairs) - len(whole):
        logger.warning("Left out %d %s pairs with an empty side.", empty, name)
    return whole


def write_inputs(
    recipe: Recipe,
    pairs: Sequence[Pieces],
    dev: Sequence[Pieces],
    vocabularies: Vocabularies,
    folder: Path,
) -> Options:
    """Gives the options that name the files, relative to `folder` so that it can be moved."""
    longest = max(len(side) for pair in (*pairs, *dev) for side in pair)
    if recipe.batch_unit == "tokens" and longest >= recipe.batch_size:
        raise HexaplaError(
            f"Sockeye needs a batch to hold its longest sentence, which has {longest} pieces. "
            f"Raise the recipe's batch_size ({recipe.batch_size}) above that."
        )
    vocabularies.write(folder)
    options: Options = {
        "source-vocab": VOCABULARY_FILES[0],
        "target-vocab": VOCABULARY_FILES[1],
        # Else Sockeye drops every pair with over 95 pieces on a side.
        "max-seq-len": longest,
    }
    for prefix, examples in (("", pairs), ("validation-", dev)):
        for side in Pieces._fields:
            options[prefix + side] = name = f"{prefix}{side}.txt"
            write_lines(folder / name, (" ".join(getattr(pair, side)) for pair in examples))
    return options
