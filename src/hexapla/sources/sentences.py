"""Splits a paragraph into sentences, in any script, by punctuation and capitals."""

from collections.abc import Iterator

import regex

_MARK = r"[\p{Sentence_Terminal}…]"
_CLOSER = r"""(?:[\p{Pe}\p{Pf}\p{Pi}"']|[\u00a0\u202f]»| »(?= |$))"""
# Only East Asian marks end a sentence with no space after them.
_CANDIDATE = regex.compile(
    rf"(?<!{_MARK})(?P<marks>{_MARK}++)"
    rf"(?:(?<=[。！？])[\p{{Pe}}\p{{Pf}}]*+ *+|{_CLOSER}*+ ++)"
    rf"(?=(?P<opening>[^\p{{L}}\p{{N}}]{{0,8}})(?P<next>[\p{{L}}\p{{N}}]))"
)
_END = regex.compile(rf"(?r){_MARK}{_CLOSER}*$")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}\p{N}.'’]*$")
_INITIALS = regex.compile(r"(?!I$)\p{Lu}\p{M}*|(?:\p{L}{1,2}\.)+\p{L}")
_LIST_NUMBER = regex.compile(r"\W*(?:[\d.]+|[IVX]+|[ivx]+|[a-z])")
_LONGEST_ABBREVIATION = 12


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_BEFORE_NAMES = _words(
    "Mr Mrs Ms Messrs Dr Prof Rev Fr Sr Jr St Mt Gen Col Maj Lt Capt Sgt Adm Gov Sen Rep Hon Pres"
    " Amb Mme Mlle Sra Srta Dra Sig Dott Bw Dkt Mhe vs v cf viz"
)
_BEFORE_NUMBERS = _words(
    "no nos p pp para paras art vol ch chap fig sec ca c approx rs"
    " jan feb mar apr jun jul aug sep sept oct nov dec"
)


def split_sentences(paragraph: str) -> list[str]:
    """The sentences in order. Nothing is lost but the spaces between them."""
    return list(sentences_in(paragraph))


def sentences_in(paragraph: str) -> Iterator[str]:
    """The same as a stream, for a caller that may stop early."""
    start, has_capitals = 0, not paragraph.islower()
    for candidate in _CANDIDATE.finditer(paragraph):
        if _is_boundary(candidate, start, has_capitals):
            yield paragraph[start : candidate.end()].strip(" ")
            start = candidate.end()
    if rest := paragraph[start:].strip(" "):
        yield rest


def ends_sentence(text: str) -> bool:
    """Whether the text stops at a mark that can end a sentence, unlike that of `Mr.`"""
    is_title = text.endswith(".") and text[:-1].rpartition(" ")[2] in _BEFORE_NAMES
    return not is_title and bool(_END.match(text))


def _is_boundary(candidate: regex.Match, start: int, has_capitals: bool) -> bool:
    following, text, end = candidate["next"], candidate.string, candidate.start()
    # Georgian is written in lower case alone, and so are some new orthographies.
    if has_capitals and following.islower() and following.title() != following:
        return False
    if candidate["opening"].startswith((".", ",", ";", ":")):
        return False
    if candidate["marks"] != ".":
        return True
    nearby = max(start, end - _LONGEST_ABBREVIATION)
    word = _LAST_WORD.findall(text, nearby, end)[0]
    return not (
        word in _BEFORE_NAMES
        or (following.isdigit() and word.lower() in _BEFORE_NUMBERS)
        or _INITIALS.fullmatch(word)
        or (nearby == start and _LIST_NUMBER.fullmatch(text, start, end))
    )
