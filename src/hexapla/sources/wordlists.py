"""Reads lists of word forms, which guide the learning of subwords."""

import re
from collections.abc import Iterator
from itertools import islice

from hexapla.config.sources import WordlistSource
from hexapla.sources.cleaning import Cleaner
from hexapla.sources.columns import column_cells
from hexapla.sources.dictionary.wiktionary import is_wiktionary, wiktionary_forms
from hexapla.sources.notebook import Notebook
from hexapla.sources.reading import UserFile
from hexapla.sources.selection import data_files
from hexapla.sources.tables import TABLE_SUFFIXES, separator_in, table_rows
from hexapla.text import WORD

_HEADINGS = ("form", "forms", "wordform", "word form", "word", "words", "headword", "lemma")
_FEATURES = re.compile(r"[A-Z][A-Z.]*(?:[;|]\S+)+")


def read_wordlist(source: WordlistSource, clean: Cleaner, notebook: Notebook) -> Iterator[str]:
    seen = set()
    for file in data_files(source.path, source.files):
        for number, raw in _forms(file, source, notebook):
            form = clean(raw)
            if form in seen:
                notebook.add("repeated form", file.place(number), form)
            elif WORD.search(form):
                seen.add(form)
                yield form
            elif raw.strip():
                notebook.add("no words", file.place(number), raw)


def _forms(file: UserFile, source: WordlistSource, notebook: Notebook) -> Iterator[tuple[int, str]]:
    match source.format or _format_of(file, source):
        case "lines":
            return enumerate(file.lines(), 1)
        case "unimorph":
            return column_cells(file, source.language, 2, _HEADINGS, notebook)
        case "wiktionary":
            return wiktionary_forms(file)
        case _:
            return column_cells(file, source.language, source.column, _HEADINGS, notebook)


def _format_of(file: UserFile, source: WordlistSource) -> str:
    if source.column:
        return "table"
    if is_wiktionary(file):
        return "wiktionary"
    if file.suffix not in TABLE_SUFFIXES and not separator_in(file):
        return "lines"
    rows = [cells for _, cells in islice(table_rows(file), 100)]
    inflections = sum(len(cells) > 2 and bool(_FEATURES.fullmatch(cells[2])) for cells in rows)
    return "unimorph" if 2 * inflections > len(rows) else "table"
