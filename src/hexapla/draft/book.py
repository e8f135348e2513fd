"""A book as drafting sees it: markup to keep, with slots for the text to translate."""

from dataclasses import dataclass, field
from typing import Literal

from hexapla.sources.bible.verses import Span
from hexapla.text import WORD

Kind = Literal["verse", "heading", "footnote"]


@dataclass(eq=False)
class Markup:
    """USFM that is written as it was read."""

    marker: str
    text: str
    starts_paragraph: bool = False


@dataclass(eq=False)
class Slot:
    """Text between two markers."""

    marker: str
    """Of the paragraph or note that holds it."""
    text: str
    unit: "Unit"
    copied: str = ""
    """In a slot with no text: the number or reference that stands at this point."""


@dataclass(eq=False)
class Unit:
    """Text that is translated whole, however many markers interrupt it."""

    kind: Kind
    slots: list[Slot] = field(default_factory=list)
    """Besides those of its block, it has one for each line break and for each copied text."""

    @property
    def text(self) -> str:
        return "".join(slot.text for slot in self.slots)

    @property
    def has_words(self) -> bool:
        return bool(WORD.search(self.text))


Node = Markup | Slot


@dataclass(eq=False)
class Block:
    """A verse with the headings and paragraph markers that lead into it, which move with it."""

    chapter: int
    """0 for what comes before the first chapter."""
    span: Span | None = None
    label: str = ""
    """What follows `\\v`. Empty for a title, and for a verse joined to the one before it."""
    paragraph: str = "p"
    """The marker of the paragraph that the verse starts in."""
    lead: list[Node] = field(default_factory=list)
    body: list[Node] = field(default_factory=list)

    @property
    def units(self) -> list[Unit]:
        slots = (node for node in (*self.lead, *self.body) if isinstance(node, Slot))
        return [unit for unit in dict.fromkeys(slot.unit for slot in slots) if unit.has_words]


@dataclass
class Book:
    code: str
    blocks: list[Block]

    @property
    def spans(self) -> list[Span]:
        return [block.span for block in self.blocks if block.span]


def paragraph(marker: str) -> Markup:
    return Markup(marker, f"\n\\{marker} ", starts_paragraph=True)
