"""sacreBLEU's BLEU and chrF, on arrays.

A score is a function of counts summed over sentences. Keeping each sentence's counts lets the
report score any subset or resample without reading text again. Tests hold every result equal to
sacreBLEU's own, which takes several times as long.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from hexapla.evaluate.ngrams import WordNumbers, characters, shared_ngrams
from hexapla.text import tokens

METRICS = {
    "chrf": "chrF",
    "bleu": "BLEU",
    "word_bleu": "word BLEU",
    "lowercase_bleu": "lower-cased BLEU",
}
_WORD_ORDER, _CHARACTER_ORDER, _BETA = 4, 6, 2
_LINES_AT_ONCE = 128  # Small enough for the sorts to stay in the processor's cache.

Statistics = dict[str, np.ndarray]
"""For each metric, a row of counts for each sentence."""
_Counter = Callable[[Sequence[str], Sequence[str]], np.ndarray]


def sentence_statistics(
    translations: Sequence[str], references: Sequence[str], metrics: Iterable[str] = METRICS
) -> Statistics:
    if len(translations) != len(references):
        raise ValueError(f"{len(translations)} translations for {len(references)} references")
    statistics = {}
    for metric in metrics:
        count = _chrf_counts if metric == "chrf" else _bleu_counter(metric)
        blocks = [
            count(translations[at : at + _LINES_AT_ONCE], references[at : at + _LINES_AT_ONCE])
            for at in range(0, max(len(references), 1), _LINES_AT_ONCE)
        ]
        statistics[metric] = np.concatenate(blocks).astype(np.int32)
    return statistics


def score(metric: str, counts: np.ndarray) -> np.ndarray:
    """The score of each row of counts: a sentence's own, or a sum over sentences."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return (_chrf if metric == "chrf" else _bleu)(counts.astype(np.float64))


def corpus_score(metric: str, counts: np.ndarray) -> float:
    return float(score(metric, counts.sum(axis=0)))


def signatures() -> dict[str, str]:
    from sacrebleu import BLEU, CHRF

    one_reference = [[""]]
    words = BLEU(tokenize="none", references=one_reference).get_signature()
    words.update("tok", "hexapla-words")
    return {
        "chrf": str(CHRF(references=one_reference).get_signature()),
        "bleu": str(BLEU(references=one_reference).get_signature()),
        "word_bleu": str(words),
        "lowercase_bleu": str(BLEU(lowercase=True, references=one_reference).get_signature()),
    }


def _bleu_counter(metric: str) -> _Counter:
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    tokeniser = Tokenizer13a()

    def standard(text: str) -> list[str]:
        return [text] if text.isalpha() else tokeniser(text).split()

    tokenisers: dict[str, Callable[[str], list[str]]] = {
        "bleu": standard,
        "lowercase_bleu": lambda text: standard(text.lower()),
        "word_bleu": lambda text: " ".join(tokens(text)).split(),
    }
    words = WordNumbers(tokenisers[metric])

    def count(translations: Sequence[str], references: Sequence[str]) -> np.ndarray:
        ours, theirs = words.symbols(translations), words.symbols(references)
        shared = shared_ngrams(ours, theirs, _WORD_ORDER)
        totals = ours.ngram_counts(_WORD_ORDER)
        return np.column_stack([ours.lengths, theirs.lengths, shared, totals])

    return count


def _chrf_counts(translations: Sequence[str], references: Sequence[str]) -> np.ndarray:
    ours, theirs = (
        characters(["".join(line.split()) for line in lines])
        for lines in (translations, references)
    )
    wanted = theirs.ngram_counts(_CHARACTER_ORDER)
    # sacreBLEU counts no n-grams of a length that the reference is too short to have.
    offered = ours.ngram_counts(_CHARACTER_ORDER) * (wanted > 0)
    return np.column_stack([offered, wanted, shared_ngrams(ours, theirs, _CHARACTER_ORDER)])


def _bleu(counts: np.ndarray) -> np.ndarray:
    length, reference_length = counts[..., 0], counts[..., 1]
    shared, totals = np.split(counts[..., 2:], 2, axis=-1)
    smoothed = np.where(shared > 0, shared, 0.5 ** np.cumsum(shared == 0, axis=-1))
    brevity = np.minimum(1 - reference_length / length, 0)
    value = 100 * np.exp(brevity + np.log(smoothed / totals).mean(axis=-1))
    return np.where(shared.any(axis=-1) & totals.all(axis=-1), value, 0)


def _chrf(counts: np.ndarray) -> np.ndarray:
    offered, wanted, shared = np.split(counts, 3, axis=-1)
    used = (offered > 0) & (wanted > 0)
    precision, recall = (
        np.where(used, shared / total, 0).sum(axis=-1) / used.sum(axis=-1)
        for total in (offered, wanted)
    )
    value = 100 * (1 + _BETA**2) * precision * recall / (_BETA**2 * precision + recall)
    return np.where(shared.any(axis=-1), value, 0)
