"""The README and the pages under docs/, as a Markdown reader sees them."""

import re
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests.support.projects import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Block(NamedTuple):
    place: str
    language: str
    text: str


@cache
def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    return [
        Block(f"{page.name}:{token.map[0] + 1}", token.info, token.content)
        for token in _tokens(page)
        if token.type == "fence"
    ]


def _inline(page):
    return [child for token in _tokens(page) for child in token.children or ()]


def code_spans(page):
    return [token.content for token in _inline(page) if token.type == "code_inline"]


def links(page):
    return [link for t in _inline(page) if (link := t.attrs.get("href") or t.attrs.get("src"))]


def anchors(page):
    """As GitHub makes them from the headings."""
    tokens = _tokens(page)
    headings = (tokens[i + 1].content for i, t in enumerate(tokens) if t.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
