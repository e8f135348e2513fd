"""The chrF of a checkpoint's greedy translations of the dev set."""

from pathlib import Path

import ctranslate2
import torch
from sacrebleu.metrics import CHRF

from hexapla.model.conversion import CONVERSION
from hexapla.model.convert import convert_to_ctranslate2
from hexapla.train.corpus import Corpus


def dev_chrf(model: Path, corpus: Corpus) -> float:
    """`model` is a Sockeye model folder, which gains its conversion."""
    convert_to_ctranslate2(model)
    translator = ctranslate2.Translator(
        str(model / CONVERSION), intra_threads=torch.get_num_threads()
    )
    examples, pairs = zip(*corpus.dev, strict=True)
    results = translator.translate_batch(
        [pair.source for pair in pairs],
        max_batch_size=64,
        beam_size=1,
        max_input_length=0,
        max_decoding_length=max(len(pair.target) for pair in pairs) + 1,
    )
    translations = [
        corpus.segmenter.undo(result.hypotheses[0], example.direction.target)
        for result, example in zip(results, examples, strict=True)
    ]
    return CHRF().corpus_score(translations, [[example.target for example in examples]]).score
