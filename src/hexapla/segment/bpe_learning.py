"""Learning BPE merges with subword-nmt."""

import io
from collections.abc import Mapping

from subword_nmt.learn_bpe import learn_bpe


def learn_merges(words: Mapping[str, int], count: int) -> list[str]:
    if not count or all(len(word) < 2 for word in words):
        return []
    codes = io.StringIO()
    learn_bpe([f"{word} {n}" for word, n in words.items()], codes, count, is_dict=True)
    return codes.getvalue().split("\n")[1:-1]
