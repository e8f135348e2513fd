"""Plain words for the names in a config."""

from iso639 import Language

from hexapla.config.mixes import Mix
from hexapla.config.project import Project
from hexapla.config.segmentations import Segmentation
from hexapla.direction import Direction
from hexapla.layout import DEV, DEV_BOOKS, TEST, TEST_BOOKS
from hexapla.sources.language_tags import language_code
from hexapla.trainings import PARENT_SEGMENTATION

_SCHEMES = {"tok": "whole words", "syl": "syllables", "char": "single characters"}
_WORD_PAIRS = {"all": "dictionary word pairs", "random": "one dictionary pair for each word"}


def language_name(language: str) -> str:
    """In English, or the code itself where the standard lacks it."""
    code, _, variety = language.partition("_")
    standard = language_code(code)
    name = Language.from_part3(standard).name.partition(" (")[0] if standard else code
    return f"{name} ({variety})" if variety else name


def arrow(direction: Direction) -> str:
    return " → ".join(map(language_name, direction))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def describe_set(name: str) -> str:
    if name in (DEV, TEST):
        return "sentences held out at random"
    return "whole books held out" if name in (DEV_BOOKS, TEST_BOOKS) else "outside text"


def describe(project: Project, axis: str, name: str) -> str:
    """A segmentation, data mix or recipe, as a phrase."""
    if (axis, name) == ("segmentation", PARENT_SEGMENTATION):
        return "splitting as its parent model does"
    if axis == "segmentation":
        return _describe_segmentation(project.segmentation(name))
    if axis == "data":
        return _describe_mix(project.mix(name))
    return f"training with the {name} recipe"


def _describe_segmentation(segmentation: Segmentation) -> str:
    def scheme(name: str) -> str:
        return _SCHEMES.get(name) or f"word pieces (BPE, {name.removeprefix('bpe-')} merges)"

    phrases = [scheme(segmentation.scheme)]
    phrases += [f"{scheme(name)} for {code}" for code, name in segmentation.languages.items()]
    if segmentation.bias:
        phrases.append("biased by word lists")
    return f"splitting into {', '.join(phrases)}"


def _describe_mix(mix: Mix) -> str:
    text = "the parallel text"
    if mix.books:
        text += f" of {', '.join(mix.books)}"
    if mix.fraction < 1:
        text = f"{100 * mix.fraction:g}% of {text}"
    if mix.directions:
        text += f" of {counted(len(mix.directions), 'direction')} in one model"
    rounds = f" in {mix.rounds} rounds" if mix.rounds > 1 else ""
    additions = [
        mix.glossary and "a glossary",
        mix.glossed_text and "any plain text, glossed",
        mix.examples and "dictionary examples",
        _WORD_PAIRS.get(mix.words),
        mix.word_by_word and f"{mix.word_by_word}× text translated word by word",
        mix.back_translation and f"{mix.back_translation}× back-translated text{rounds}",
    ]
    added = " and ".join(str(addition) for addition in additions if addition)
    if text == "the parallel text":
        return f"adding {added}" if added else f"using {text} alone"
    return f"using {text}" + (f", and adding {added}" if added else "")
