"""Reads text that is aligned in two or more languages, whatever its format."""

from collections.abc import Iterator, Sequence

from hexapla.config.sources import AlignedSource, OutsideSet
from hexapla.sources.cleaning import Cleaner
from hexapla.sources.columns import Table, language_column, named_column
from hexapla.sources.notebook import Notebook
from hexapla.sources.parallel.file_names import files_by_language, is_named_by_language
from hexapla.sources.parallel.lines import aligned_lines
from hexapla.sources.parallel.tmx import tmx_units
from hexapla.sources.parallel.udhr import udhr_articles
from hexapla.sources.reading import UserFile
from hexapla.sources.selection import data_files
from hexapla.sources.tables import TABLE_SUFFIXES
from hexapla.sources.xml import root_tag

_ROLES = (("source", "src", "source text"), ("target", "tgt", "trg", "target text", "translation"))


def read_parallel(
    source: AlignedSource, cleaners: Sequence[Cleaner], notebook: Notebook
) -> Iterator[list[str]]:
    """Rows of a place and then the text in each language. At least two languages have some."""
    for place, raw in _units(source, notebook):
        texts = [clean(text) for clean, text in zip(cleaners, raw, strict=True)]
        if sum(bool(text.strip()) for text in texts) > 1:
            yield [place, *(text if text.strip() else "" for text in texts)]
        elif text := " ".join(raw).strip():
            notebook.add("no translation", f"line {place}" if place.isdigit() else place, text)


def _units(source: AlignedSource, notebook: Notebook) -> Iterator[tuple[str, list[str]]]:
    files = data_files(source.path)
    documents = _documents(source, files)
    if not documents:
        chosen = files_by_language(source, files)
        if (source.format or root_tag(chosen[0])) == "udhr":
            yield from udhr_articles(chosen)
        else:
            yield from aligned_lines(chosen, isinstance(source, OutsideSet), notebook)
        return
    for file in files:
        if file not in documents:
            notebook.add("file not read", file.name)
            continue
        is_tmx = (source.format or root_tag(file)) == "tmx"
        for number, texts in tmx_units(file, source) if is_tmx else _rows(file, source, notebook):
            yield file.place(number) if len(documents) > 1 else str(number), texts


def _documents(source: AlignedSource, files: list[UserFile]) -> list[UserFile]:
    """The files that each hold all the languages. None, if each language has its own file."""
    if source.files or source.format in ("lines", "udhr"):
        return []
    if len(files) == 1:
        return files if source.format or root_tag(files[0]) != "udhr" else []
    if not (source.format or source.columns) and is_named_by_language(source, files):
        return []
    suffixes = {"tmx": (".tmx",), "table": TABLE_SUFFIXES}
    wanted = suffixes.get(source.format or "", (".tmx", *TABLE_SUFFIXES))
    found = [file for file in files if file.suffix in wanted]
    return found or (files if source.format or source.columns else [])


def _rows(
    file: UserFile, source: AlignedSource, notebook: Notebook
) -> Iterator[tuple[int, list[str]]]:
    def recognise(cells: list[str]) -> dict[str, int]:
        found = {language: language_column(cells, language) for language in source.languages}
        if len(found) == len(_ROLES) and set(found.values()) == {None}:
            found = dict(zip(found, (named_column(cells, names) for names in _ROLES), strict=True))
        return {language: index for language, index in found.items() if index is not None}

    table = Table(file, source.languages, source.columns, recognise)
    for number, cells in table.rows(notebook):
        yield number, [cells[language] for language in source.languages]
