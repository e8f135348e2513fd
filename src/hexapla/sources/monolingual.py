"""Turns plain text, news archives and tables into a stream of distinct sentences."""

import hashlib
from collections.abc import Iterator
from itertools import islice

import regex

from hexapla.config.sources import TextFormat, TextSource
from hexapla.errors import error_in
from hexapla.sources.cleaning import Cleaner
from hexapla.sources.columns import column_cells
from hexapla.sources.gigaword import gigaword_paragraphs, is_gigaword
from hexapla.sources.notebook import Notebook
from hexapla.sources.paragraphs import paragraphs
from hexapla.sources.reading import UserFile
from hexapla.sources.selection import data_files
from hexapla.sources.sentences import split_sentences
from hexapla.sources.tables import TABLE_SUFFIXES

_HEADINGS = ("text", "sentence", "sentences", "body", "content")
_MARKUP_SUFFIXES = (".xml", ".html", ".htm", ".json", ".jsonl", ".rtf", ".tmx")
_NUMBERED_LINE = regex.compile(r"\d+\t[^\t]+")
_LINES_JUDGED = 100
_LETTER = regex.compile(r"\p{L}")


def read_text(source: TextSource, clean: Cleaner, notebook: Notebook) -> Iterator[str]:
    # Digests take a fraction of the memory of the sentences.
    seen: set[bytes] = set()
    for file in data_files(source.path, source.files):
        for number, paragraph in _paragraphs(file, source, notebook):
            cleaned = clean(paragraph)
            whole = source.layout == "sentences" or not cleaned
            for sentence in [cleaned] if whole else split_sentences(cleaned):
                digest = hashlib.blake2b(sentence.encode(), digest_size=12).digest()
                if not _LETTER.search(sentence):
                    notebook.add("no words", file.place(number), sentence or paragraph)
                elif sentence.count(" ") >= source.max_words:
                    notebook.add("sentence too long", file.place(number), sentence)
                elif digest in seen:
                    notebook.add("repeated sentence", file.place(number), sentence)
                else:
                    seen.add(digest)
                    yield sentence


def _paragraphs(
    file: UserFile, source: TextSource, notebook: Notebook
) -> Iterator[tuple[int, str]]:
    match source.format or _format_of(file, source):
        case "gigaword":
            yield from gigaword_paragraphs(file, notebook)
        case "table":
            cells = column_cells(file, source.language, source.column, _HEADINGS, notebook)
            for number, cell in cells:
                yield from (
                    (number, text) for _, text in paragraphs(cell.split("\n"), source.layout)
                )
        case "plain":
            yield from paragraphs(file.lines(), source.layout)


def _format_of(file: UserFile, source: TextSource) -> TextFormat:
    if source.column or file.suffix in TABLE_SUFFIXES or _is_numbered(file):
        return "table"
    if is_gigaword(file):
        return "gigaword"
    if file.suffix in _MARKUP_SUFFIXES:
        cause = "this is markup, not plain text. Save it as text, or leave it out with `files`."
        raise error_in(str(file), cause)
    return "plain"


def _is_numbered(file: UserFile) -> bool:
    """Whether each line is a number, a tab and a sentence, as in the Leipzig corpora."""
    lines = list(islice(filter(None, file.lines()), _LINES_JUDGED))
    return bool(lines) and all(map(_NUMBERED_LINE.fullmatch, lines))
