"""Books for drafting, and what an independent parser finds in them."""

from machine.corpora import UsfmParserHandler, parse_usfm

from hexapla.config.bibles import BibleSource

MARKED_UP = """\\id JON - A toy book
\\h Moja mbili
\\mt1 Moja mbili
\\c 1
\\s1 Tatu nne
\\r (Mathayo 12:40)
\\p
\\v 16 Moja \\nd mbili\\nd* tatu\\f + \\fr 1:16 \\ft Saba nane tisa.\\f* nne.
\\v 17 Tano sita saba.\\x - \\xo 1:17 \\xt Mat 12:40\\x*
\\c 2
\\s1 Kumi tisa
\\q1
\\v 1 Moja
\\q2 mbili tatu nne
\\b
\\q1 tano sita.
"""


def bible_of(folder, usfm, name="book.usfm", **settings):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(usfm, encoding="utf-8")
    return BibleSource(kind="bible", language="swh", path=folder, **settings)


class _Outline(UsfmParserHandler):
    def __init__(self):
        self.items = []

    def chapter(self, state, number, *_):
        self.items.append(f"c {number}")

    def verse(self, state, number, *_):
        self.items.append(f"v {number}")

    def start_para(self, state, marker, *_):
        self.items += [marker] * (marker != "ide")

    def start_char(self, state, marker, *_):
        self.items.append(marker)

    start_note = start_cell = unmatched = start_char

    def opt_break(self, state):
        self.items.append("//")

    def text(self, state, text):
        if any(map(str.isalnum, text)) and state.para_tag.marker not in ("id", "ide"):
            self.items.append("text")


def outline(usfm):
    """Each marker and each run of words, in order, as sil-machine reads them."""
    handler = _Outline()
    parse_usfm(usfm, handler)
    return handler.items
