"""Joins the lines of plain text into paragraphs, across hard wrapping and page breaks."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice

from hexapla.config.sources import TextLayout
from hexapla.sources.sentences import ends_sentence, sentences_in

_LINES_JUDGED = 300
_WIDEST_WRAPPING = 200
_FULL_LINE = 0.7
_MOST_LINES_A_SENTENCE = 12
_LONGEST_PARAGRAPH = 100_000


@dataclass(frozen=True)
class _Habits:
    """What a file's first lines show about how it was typed."""

    wrapped_at: int | None
    punctuated: bool
    capitalised: bool

    def continues(self, previous: str, gap: str, line: str) -> bool:
        """Whether `line` carries on from `previous`. `gap` is the blank lines between them."""
        full = self.wrapped_at is not None and len(previous) >= _FULL_LINE * self.wrapped_at
        if full and not gap:
            return True
        suggests = full or "\f" in gap or (self.capitalised and line[0].islower())
        return suggests and self.punctuated and not ends_sentence(previous)


def paragraphs(lines: Iterable[str], layout: TextLayout | None) -> Iterator[tuple[int, str]]:
    """Each paragraph, with the number of its first line."""
    if layout in ("sentences", "paragraphs"):
        yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())
        return
    rest = iter(lines)
    top = list(islice(rest, _LINES_JUDGED))
    habits = _Habits(0, False, False) if layout else _judge([x for x in map(str.strip, top) if x])
    first, parts, size, gap = 0, list[str](), 0, ""
    for number, raw in enumerate(chain(top, rest), 1):
        line = raw.strip()
        if not line or raw[0] == "\f":
            gap = "\f" if "\f" in raw or gap == "\f" else "\n"
            if not line:
                continue
        if parts and not (
            _has_room(size, parts[-1])
            and (habits.continues(parts[-1], gap, line) or (layout and gap == "\f"))
        ):
            yield first, _join(parts)
            parts, size = [], 0
        if not parts:
            first = number
        parts.append(line)
        size += len(line)
        gap = "\f" if raw[-1] == "\f" else ""
    if parts:
        yield first, _join(parts)


def _has_room(size: int, last_line: str) -> bool:
    """A paragraph that never ends is cut, after a sentence if possible, so that it streams."""
    return size < _LONGEST_PARAGRAPH or (
        size < 2 * _LONGEST_PARAGRAPH and not ends_sentence(last_line)
    )


def _judge(lines: Sequence[str]) -> _Habits:
    finished = [ends_sentence(line) for line in lines[:-1]]
    unfinished = [len(line) for line, ends in zip(lines, finished, strict=False) if not ends]
    punctuated = _is_punctuated(lines)
    starts = list(compress(lines, [True, *finished]))
    capitalised = 2 * sum(line[0].islower() for line in starts) < len(starts)
    width = None
    if punctuated and unfinished and 2 * len(unfinished) >= len(lines) - 1:
        usual = sorted(unfinished)[len(unfinished) * 3 // 4]
        near = sum(_FULL_LINE * usual <= length <= usual / _FULL_LINE for length in unfinished)
        wider = sum(len(line) > 2 * usual for line in lines)
        if usual <= _WIDEST_WRAPPING and near >= 0.7 * len(unfinished) and 10 * wider < len(lines):
            width = usual
    return _Habits(width, punctuated, capitalised)


def _is_punctuated(lines: Sequence[str]) -> bool:
    needed = math.ceil(len(lines) / _MOST_LINES_A_SENTENCE)
    sentences = sentences_in(" ".join(line[-2 * _WIDEST_WRAPPING :] for line in lines))
    return len(list(islice(filter(ends_sentence, sentences), needed))) == needed


def _join(lines: Sequence[str]) -> str:
    """A word broken at a soft hyphen is mended. A hard hyphen stays, as it may belong there."""
    if len(lines) == 1:
        return lines[0]
    return "".join(map(_with_ending, lines)).rstrip(" ")


def _with_ending(line: str) -> str:
    if line.endswith("\u00ad"):
        return line[:-1]
    return line if line.endswith("-") and line[-2:-1].isalpha() else f"{line} "
