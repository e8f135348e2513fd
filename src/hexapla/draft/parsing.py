"""Takes a book's USFM apart into blocks, and gathers the text of each verse, heading and note."""

import re
from collections.abc import Iterator, Sequence

from hexapla.draft.book import Block, Markup, Node, Slot, Unit, paragraph
from hexapla.sources.bible.markers import PARAGRAPH_ROLES, Role, role_of
from hexapla.sources.bible.usfm import plain_text
from hexapla.sources.bible.usfm_tokens import Token, end_of_note
from hexapla.sources.bible.verses import TITLE, Span

_FOOTNOTES = {"f", "fe", "ef", "efe"}
# References, numbers and remarks, which a model would only garble.
_COPIED_PARAGRAPHS = {"r", "mr", "sr", "cp", "rem", "sts", "usfm", "restore", "periph"}
_COPIED_STYLES = {"fr", "fv", "fm", "xt", "ior", "ref", "jmp", "cat"}
# These describe single words of the source, and would be false of the draft's.
_DROPPED = {"w", "rb", "zaln-s", "zaln-e", "k-s", "k-e"}
_NUMBER = re.compile(r"( \d++(?:[.,:–-]\d++)*+(?!\w))")
_SPACES = re.compile(r"[ \t\n]+")


def parse_book(code: str, tokens: Sequence[Token], spans: Iterator[Span]) -> list[Block]:
    """`tokens` follow the `\\id` line. `spans` gives that of each verse but a title, in order."""
    parser, resume = _Parser(code), 0
    for index, (marker, number, _, text) in enumerate(tokens):
        role = role_of(marker)
        if index < resume or marker == "ide":  # The draft is UTF-8, whatever `ide` says.
            continue
        if role is Role.NOTE:
            resume, _ = end_of_note(tokens, index)
            parser.add_note(tokens[index:resume])
            continue
        if marker == "c":
            parser.start_chapter(int(number))
        elif marker == "v" and not any(map(int, re.findall(r"\d+", number))):
            parser.start_paragraph("d")  # Verse 0 is a title.
        elif marker == "v":
            parser.start_verse(next(spans), number)
        elif role in PARAGRAPH_ROLES:
            parser.start_paragraph(marker)
        elif role_of(marker.removesuffix("*")) is not Role.NOTE:  # A note brings its own closer.
            parser.add_styled(tokens, index)
            continue
        parser.add_text(plain_text(text, _marker_at(tokens, index + 1)))
    return parser.blocks


def _marker_at(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].marker if 0 <= index < len(tokens) else ""


class _Parser:
    def __init__(self, book: str) -> None:
        self.book = book
        self.blocks = [Block(0)]
        self._verse: Unit | None = None
        self._unit: Unit | None = Unit("heading")
        """Where text goes. Nowhere, in a paragraph that is copied."""
        self._marker = "p"
        self._in_sidebar = False

    @property
    def _nodes(self) -> list[Node]:
        block = self.blocks[-1]
        return block.body if block.span else block.lead

    def start_chapter(self, number: int) -> None:
        self.blocks.append(Block(number))
        self._verse, self._unit, self._marker = None, Unit("heading"), "p"

    def start_verse(self, span: Span, label: str) -> None:
        last = self.blocks[-1]
        if last.span:
            cut = _start_of_lead(last.body)
            self.blocks.append(Block(last.chapter, lead=last.body[cut:]))
            del last.body[cut:]
        block = self.blocks[-1]
        if role_of(self._marker) is Role.HEADING:
            self._marker = "p"
            block.lead.append(paragraph("p"))  # Paratext would read the verse as the heading's.
        block.span, block.label, block.paragraph = span, label, self._marker
        self._verse = self._unit = Unit("verse")

    def start_paragraph(self, marker: str) -> None:
        self._break_line()
        self._nodes.append(paragraph(marker))
        self._marker = marker
        self._in_sidebar = marker == "esb" or (self._in_sidebar and marker != "esbe")
        if marker in _COPIED_PARAGRAPHS:
            self._unit = None
        elif self._verse and role_of(marker) is Role.PARAGRAPH and not self._in_sidebar:
            self._unit = self._verse
        else:
            self._unit = Unit("heading")

    def add_text(self, text: str) -> None:
        text, block = _SPACES.sub(" ", text), self.blocks[-1]
        if self._marker == "d" and text.strip() and block.chapter and not block.span:
            self.start_verse(Span(self.book, block.chapter, TITLE, TITLE), "")
            self._verse = None
        parts = _NUMBER.split(text) if self._marker in _FOOTNOTES else [text]
        for index, part in enumerate(parts):
            if index % 2:
                self._copy(self._marker, "", part)
            else:
                self._add_words(part)

    def _add_words(self, text: str) -> None:
        last = self._nodes[-1] if self._nodes else None
        if self._unit is None:
            self._nodes.append(Markup(self._marker, text))
        elif isinstance(last, Slot) and last.unit is self._unit:
            last.text += text
        elif text:
            self._nodes.append(slot := Slot(self._marker, text, self._unit))
            self._unit.slots.append(slot)

    def add_styled(self, tokens: Sequence[Token], index: int) -> None:
        """A character style, a milestone or a table's cell, with the text after it."""
        marker, _, markup, text = tokens[index]
        following = _marker_at(tokens, index + 1)
        style = _marker_at(tokens, index - 1) if marker == "*" else marker.removesuffix("*")
        opens = not marker.endswith("*")
        if marker and style not in _DROPPED:
            if role_of(marker) is Role.CELL:
                self._break_line()
            markup = markup.strip() + " " * opens
            if opens and style in _COPIED_STYLES:
                self._copy(marker, markup, _SPACES.sub(" ", text))
                return
            if opens and following == "*":
                self._nodes.append(Markup(marker, markup + _SPACES.sub(" ", text)))
                return
            self._nodes.append(Markup(marker, markup))
        self.add_text(plain_text(text, following))

    def add_note(self, tokens: Sequence[Token]) -> None:
        """A note, a figure or a printed number, from its opener up to its closer."""
        marker, _, _, text = tokens[0]
        text = _SPACES.sub(" ", text)
        outside = self._unit, self._marker
        self._unit, self._marker = Unit("footnote"), marker
        if marker in _FOOTNOTES:
            caller, _, text = text.strip(" ").partition(" ")
            self._nodes.append(Markup(marker, f"\\{marker} {caller or '+'} "))
            self.add_text(text and f"{text} ")
            for index in range(1, len(tokens)):
                self.add_styled(tokens, index)
        elif marker == "fig" and '="' in text and len(tokens) == 1:
            caption, bar, attributes = text.partition("|")
            self._nodes.append(Markup(marker, "\\fig "))
            self.add_text(caption)
            self._nodes.append(Markup(marker, bar + attributes))
        else:
            for token in tokens:
                owner = "xo" if token.marker == "xo" else marker
                self._nodes.append(Markup(owner, _SPACES.sub(" ", token.markup + token.text)))
        self._nodes.append(Markup(marker, f"\\{marker}*"))
        self._unit, self._marker = outside

    def _copy(self, marker: str, markup: str, text: str) -> None:
        """Text that the model is not shown. The space before it goes with it."""
        last, space = self._nodes[-1] if self._nodes else None, ""
        if isinstance(last, Slot) and last.text.endswith(" "):
            last.text, space = last.text[:-1], " "
        self._nodes.append(Markup(marker, space + markup + text))
        if self._unit and marker != "fr":
            self._unit.slots.append(Slot(marker, "", self._unit, copied=space + text))
            self._add_words(" " * text.endswith(" "))

    def _break_line(self) -> None:
        if self._unit:
            self._unit.slots.append(Slot(self._marker, "\n", self._unit))


def _start_of_lead(body: Sequence[Node]) -> int:
    """The first paragraph after the last of a verse's own text."""
    start = len(body)
    for index in reversed(range(len(body))):
        node = body[index]
        if isinstance(node, Slot) and node.unit.kind == "verse" and node.text.strip():
            break
        if isinstance(node, Markup) and node.starts_paragraph:
            start = index
    return start
