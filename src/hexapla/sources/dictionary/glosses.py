"""Turns a gloss such as "to patch, mend (clothes)" into the plain words that it offers."""

import html
from collections.abc import Iterator

import regex

from hexapla.text import WORD, normalise

_ENTITY = regex.compile(r"&#?\w{2,8};")
_BRACKETED = regex.compile(r"\([^()]*+\)|\[[^\[\]]*+\]|\{[^{}]*+\}|<[^<>]*+>|‹[^‹›]*+›")
_DEEPEST_BRACKETS = 5
_UNCLOSED = regex.compile(r"[(\[][^;]*")
_SENSE_BREAK = regex.compile(r"[;|؛；]|(?:^| )\d{1,2}[.)] |(?<=\p{L}{4})\. ")
_SYNONYM_BREAK = regex.compile(r"(?<!\d),|,(?!\d)|[،，、]| / ")
_SLASH = regex.compile(r"(?<!\d)/|/(?!\d)")
_WORD_JOINT = regex.compile(r"_|(?<=\p{Ll}{2})\.(?=\p{Ll}{2})")
_STEM_MARK = regex.compile(r"[*~]|(?<=\p{L})\+(?= |$)")
_EDGE_MARKS = " .:!?¡¿…)]"
_QUOTED = regex.compile(r'^["“«]([^"“”«»]*)["”»]$')
_ACRONYM = regex.compile(r"(?:\p{L}\.){2,}")
_NO_VALUE = regex.compile(r"#\S+|[Nn]/[Aa]|NULL")
_GRAMMAR_LABEL = regex.compile(r"(?:^|[.:])(?:[123]\p{L}{1,3}|SG|PL|DU)(?:$|[.:])")

_DESCRIPTION = regex.compile(
    r"\b(?:plural|singular|forms?|spelling|participle|diminutive|augmentative|feminine|masculine"
    r"|abbreviation|initialism|contraction|synonym|variant|inflection|superlative"
    r"|comparative) of\b"
    r"|\b(?:first|second|third|1st|2nd|3rd)[- ]person\b"
    r"|^(?:(?:an? )?(?:k\.o\.|(?:kind|type|sort|species) of )|used (?:to|as|for|in|with) \S"
    r"|(?:cf|e\.g|i\.e|lit|esp)\.)|\bspp?\.?$",
    regex.IGNORECASE,
)
_PLACEHOLDER = regex.compile(r"(?<!\S)(?:s\.o|s\.th|s\.t|sth|sb|smth|sbd)\.?(?:['’]s)?(?![^\s/])/?")
_INFINITIVE = regex.compile(
    r"^[Tt]o (?!(?:the|an?|and|me|you|him|her|it|us|them|whom|which|where|t?here|this|that"
    r"|my|your|his|its|our|their|\w+sel(?:f|ves))\b)"
)
_ARTICLE = regex.compile(r"^(?:[Aa]n?|the) (?!(?:few|little|lot|while|bit|long time)\b)")


def alternatives(gloss: str, english: bool, max_words: int) -> tuple[list[str], list[str]]:
    """The words and phrases in a gloss, and then those parts of it that only describe."""
    usable, descriptions = [], []
    # Text copied from a web page brings its entities and no-break spaces.
    gloss = " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), gloss).split())
    for sense in _SENSE_BREAK.split(_without_brackets(gloss)):
        before, _, after = sense.partition(": ")
        # In "plural of ufagio: broom" the gloss follows the colon. Otherwise a remark does.
        sense, remark = (after, "") if after and _describes(before, english) else (before, after)
        descriptions += [remark] if remark else []
        synonyms = [synonym.strip() for synonym in _SYNONYM_BREAK.split(sense)]
        for index, synonym in enumerate(synonyms):
            phrases = [_plain(phrase, english) for phrase in _slash_variants(synonym)]
            if _describes(synonym, english) or phrases[0].count(" ") >= max_words:
                # The commas that follow belong to the description, and part no synonyms.
                descriptions.append(", ".join(synonyms[index:]))
                break
            usable += [phrase for phrase in phrases if WORD.search(phrase)]
    return list(dict.fromkeys(usable)), descriptions


def is_affix(form: str) -> bool:
    return form.startswith(("-", "=", "‐", "–")) or form.endswith(("-", "=", "‐", "–"))


def _without_brackets(gloss: str) -> str:
    for _ in range(_DEEPEST_BRACKETS):
        gloss = _BRACKETED.sub("", gloss)
    return _UNCLOSED.sub("", gloss)


def _describes(synonym: str, english: bool) -> bool:
    return bool(_GRAMMAR_LABEL.search(synonym) or (english and _DESCRIPTION.search(synonym)))


def _slash_variants(phrase: str) -> Iterator[str]:
    """Makes "he sings" and "she sings" of "he/she sings". Later slashes keep their first word."""
    if _NO_VALUE.fullmatch(phrase):
        yield ""
        return
    choices = [_SLASH.split(word) for word in _PLACEHOLDER.sub("", phrase).split(" ")]
    firsts = [options[0] for options in choices]
    at = next((index for index, options in enumerate(choices) if len(options) > 1), 0)
    for option in choices[at][:4]:
        yield " ".join([*firsts[:at], option, *firsts[at + 1 :]])


def _plain(phrase: str, english: bool) -> str:
    phrase = normalise(_STEM_MARK.sub("", _WORD_JOINT.sub(" ", phrase)))
    if not _ACRONYM.fullmatch(phrase):
        phrase = _QUOTED.sub(r"\1", phrase.strip(_EDGE_MARKS)).strip(_EDGE_MARKS)
    if english:
        phrase = _INFINITIVE.sub("", phrase)
        phrase = "" if phrase == "etc" else _ARTICLE.sub("", phrase).removesuffix(" etc")
    return phrase
