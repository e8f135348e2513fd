"""Moves a book's verses to where another versification has them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from hexapla.config.bibles import BibleSource
from hexapla.draft.book import Block, Book, Markup, Node, paragraph
from hexapla.sources.bible.formats import collect
from hexapla.sources.bible.numbering import infer_versifications
from hexapla.sources.bible.paratext import declared_versification
from hexapla.sources.bible.verses import TITLE, Chapter, Span, last_verses, overlapping
from hexapla.sources.bible.versification import VERSIFICATIONS, Versification, versification_named
from hexapla.sources.reading import files_under

# Labels and printed numbers that spell out the source's own numbering.
_SOURCE_NUMBERS = {"cl", "cp", "ca", "va", "vp"}
_ORIGIN = re.compile(r"\d+([:.,])\d+")
# English Bibles differ among themselves on where this many chapters end.
_HEAD_START = 3


def versification_of(bible: BibleSource) -> Versification:
    """The one that a Bible is given or declares, or else the one that most chapters fit."""
    files = files_under(bible.path)
    if bible.versification:
        return versification_named(bible.versification)
    if declared := declared_versification(files):
        return declared
    counts = last_verses(verse.span for verse in collect(files, bible).verses)

    def fit(name: str) -> int:
        fitting = counts.items() & versification_named(name).last_verse.items()
        return len(fitting) + _HEAD_START * (name == "english")

    return versification_named(max(VERSIFICATIONS, key=fit))


def chapter_versifications(
    source: BibleSource, books: Iterable[Book]
) -> dict[Chapter, Versification]:
    """How each chapter of the source is numbered, as the workflow would judge it."""
    spans = [span for book in books for span in book.spans]
    if source.versification:
        return dict.fromkeys(last_verses(spans), versification_named(source.versification))
    declared = declared_versification(files_under(source.path))
    return infer_versifications(spans, declared or versification_named("english"))


def renumber(
    book: Book, source: dict[Chapter, Versification], target: Versification
) -> tuple[Book, list[str]]:
    """The book in the target's numbering, and a sentence on each verse that needs a person."""
    remarks, spans = [], {}
    for block in book.blocks:
        if old := block.span:
            verses = source[old[:2]].convert(old, target)
            fitting = [verse for verse in verses if verse[:2] == verses[0][:2]]
            if verses[0].book != book.code:
                remarks.append(f"{old} belongs in another book, at {verses[0]}. It was not moved.")
                fitting = [old]
            elif fitting != verses:
                remarks.append(f"{fitting[-1]} also holds the text of {verses[-1]}. Divide it.")
            spans[block] = fitting[0]._replace(last=fitting[-1].last)
    if all(block.span == span for block, span in spans.items()):
        return book, remarks
    numbered = list(spans)
    placed = [
        (numbered[index], block)
        for cover, members in overlapping(spans.values())
        for index, block in _as_one(cover, {i: numbered[i] for i in sorted(members)}, spans)
    ]
    predecessors = {after: before for before, after in pairwise(numbered)}
    for (old_before, before), (original, block) in pairwise(placed):
        was_title = before.paragraph == "d" and block.paragraph != "d"
        parted = predecessors.get(original) is not old_before
        if was_title or parted or before.chapter != block.chapter:
            _open_paragraph(block)
    blocks = [block for block in book.blocks if not block.span] + [block for _, block in placed]
    return Book(book.code, sorted(blocks, key=lambda block: block.chapter)), remarks


def _as_one(
    cover: Span, members: dict[int, Block], spans: dict[Block, Span]
) -> Iterator[tuple[int, Block]]:
    """Blocks that share a verse number. Only the first shows it, unless they are `3a` and `3b`."""
    unmoved = all(block.span == spans[block] for block in members.values())
    label = str(cover._replace(first=max(cover.first, 1))).partition(":")[2]
    for position, (index, block) in enumerate(members.items()):
        if unmoved:
            yield index, replace(block)
            continue
        is_title = spans[block].last == TITLE
        moved = Block(cover.chapter, cover, "" if is_title else label, block.paragraph)
        moved.lead, moved.body = (_moved(nodes, spans[block]) for nodes in (block.lead, block.body))
        if is_title and block.paragraph != "d":
            opening = [] if position else [paragraph("d")]
            moved.lead = [*_without_open_paragraph(moved.lead), *opening]
            moved.paragraph = "d"
        label = label if is_title else ""
        yield index, moved


def _moved(nodes: Iterable[Node], span: Span) -> list[Node]:
    """With the verse's new number at the head of each note."""
    origin = rf"{span.chapter}\g<1>{max(span.first, 1)}"
    return [
        replace(node, text=_ORIGIN.sub(origin, node.text, count=1))
        if isinstance(node, Markup) and node.marker in ("fr", "xo")
        else node
        for node in nodes
        if node.marker not in _SOURCE_NUMBERS
    ]


def _without_open_paragraph(lead: list[Node]) -> list[Node]:
    last = max((i for i, node in enumerate(lead) if node.text.strip()), default=None)
    return lead if last is None or not _starts_paragraph(lead[last]) else lead[:last]


def _open_paragraph(block: Block) -> None:
    """For a verse that was in the middle of a paragraph, and has lost what came before it."""
    if not any(map(_starts_paragraph, block.lead)):
        block.lead = [paragraph(block.paragraph), *block.lead]


def _starts_paragraph(node: Node) -> bool:
    return isinstance(node, Markup) and node.starts_paragraph
