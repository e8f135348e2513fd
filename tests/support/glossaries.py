"""Verses in a toy language pair that has names, inflection and a dictionary."""

import random
from collections import Counter

from hexapla.augment.glossary_learning import learn_glossary
from hexapla.augment.lexicon import Lexicon
from tests.support.tiny_model import WORDS

_SYLLABLES = [consonant + vowel for consonant in "bdlmnrtz" for vowel in "aeo"]
VERBS = {"penda": "love", "soma": "read", "pika": "cook", "imba": "sing", "lima": "farm"}
DICTIONARY = [*VERBS.items(), ("ndege", "aeroplane"), ("ndege", "bird"), ("safiri", "travel")]


def name(generator):
    """Swahili adds an i to the English name, and writes its ph as f."""
    start, end = generator.sample(_SYLLABLES, 2)
    return f"{start}f{end[1]}{end[0]}i".capitalize(), f"{start}ph{end[1]}{end[0]}".capitalize()


def verses(count, seed=0):
    """Number words, word for word, with a name or an inflected verb among them."""
    generator, pairs = random.Random(seed), []
    for _ in range(count):
        numbers = generator.sample(range(10), generator.randint(2, 5))
        words = [(WORDS["swh"][n], WORDS["eng"][n]) for n in numbers]
        verb = generator.choice(list(VERBS))
        other = name(generator) if generator.random() < 0.7 else (f"wali{verb}", VERBS[verb])
        words.insert(generator.randint(1, len(words)), other)
        source, target = (" ".join(side) for side in zip(*words, strict=True))
        pairs.append((f"{source[0].upper()}{source[1:]}.", f"{target[0].upper()}{target[1:]}."))
    return pairs


def learnt(pairs, dictionary=DICTIONARY, text="bird bird Mexico Mexico tsunami tsunami"):
    lexicon = Lexicon(pairs)
    return lexicon, learn_glossary(lexicon, dictionary, Counter(text.split()))
