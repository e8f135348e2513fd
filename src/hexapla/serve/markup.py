"""Translating HTML: its runs of text change, and all else stays as it was written."""

import html
import re
from collections.abc import Sequence

from hexapla.text import normalise

# Each branch may end at the end of the text, so that unclosed markup takes linear time.
_MARKUP = re.compile(
    r"""(?: <!-- .*? (?: --> | \Z )
          | <(?P<verbatim>script|style|code|pre)\b .*? (?: </(?P=verbatim)\s*> | \Z )
          | <[a-z/!?] (?: [^>=] | =\s*"[^"]*" | =\s*'[^']*' | = )*+ (?: > | \Z ) )""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)


class Markup:
    def __init__(self, document: str) -> None:
        self._document = document
        edges = [
            0,
            *(at for match in _MARKUP.finditer(document) for at in match.span()),
            len(document),
        ]
        self._spans = []
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if text := (run := document[start:end]).strip():
                first = start + run.index(text)
                self._spans.append((first, first + len(text)))
        self.texts = [normalise(html.unescape(document[a:b])) for a, b in self._spans]

    def with_texts(self, texts: Sequence[str]) -> str:
        parts, position = [], 0
        for (start, end), text in zip(self._spans, texts, strict=True):
            parts += [self._document[position:start], html.escape(text, quote=False)]
            position = end
        return "".join(parts) + self._document[position:]
