"""Plain words for the names in a config."""

from hexapla.config.mixes import Mix
from hexapla.config.project import Project
from hexapla.config.segmentations import Segmentation
from hexapla.direction import Direction
from hexapla.layout import DEV, DEV_BOOKS, TEST, TEST_BOOKS, Condition

_SCHEMES = {"tok": "whole words", "syl": "syllables", "char": "single characters"}
_WORD_PAIRS = {"all": "dictionary word pairs", "random": "one dictionary pair for each word"}


def arrow(direction: Direction) -> str:
    return f"{direction.source} → {direction.target}"


def short_name(condition: Condition) -> str:
    """A condition's name, where its direction goes without saying."""
    return str(condition).partition("/")[2]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def describe_set(name: str) -> str:
    if name in (DEV, TEST):
        return "sentences held out at random"
    return "whole books held out" if name in (DEV_BOOKS, TEST_BOOKS) else "outside text"


def describe(project: Project, axis: str, name: str) -> str:
    """A segmentation, data mix or recipe, as a phrase."""
    if axis == "segmentation":
        return _describe_segmentation(project.segmentation(name))
    if axis == "data":
        return _describe_mix(project.mix(name))
    return f"the {name} recipe"


def _describe_segmentation(segmentation: Segmentation) -> str:
    def scheme(name: str) -> str:
        return _SCHEMES.get(name) or f"word pieces from {name.removeprefix('bpe-')} merges"

    phrases = [scheme(segmentation.scheme)]
    phrases += [f"{scheme(name)} for {code}" for code, name in segmentation.languages.items()]
    if segmentation.bias:
        phrases.append("biased by word lists")
    return ", ".join(phrases)


def _describe_mix(mix: Mix) -> str:
    text = "the parallel text"
    if mix.fraction < 1:
        text = f"{100 * mix.fraction:g}% of {text}"
    if mix.directions:
        text += f" of {counted(len(mix.directions), 'direction')} in one model"
    rounds = f" in {mix.rounds} rounds" if mix.rounds > 1 else ""
    additions = [
        mix.examples and "dictionary examples",
        _WORD_PAIRS.get(mix.words),
        mix.word_by_word and f"{mix.word_by_word}× text translated word by word",
        mix.back_translation and f"{mix.back_translation}× back-translated text{rounds}",
    ]
    added = " and ".join(str(addition) for addition in additions if addition)
    if text == "the parallel text":
        return f"added {added}" if added else f"{text} alone"
    return f"{text}, with {added}" if added else text
