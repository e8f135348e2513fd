"""Tells dictionary formats apart, and calls each one's reader."""

from collections.abc import Iterator

from hexapla.config.sources import DictionaryFormat, DictionarySource, Markers
from hexapla.errors import error_in
from hexapla.sources.dictionary.apertium import apertium_entries
from hexapla.sources.dictionary.entry import Entry
from hexapla.sources.dictionary.lift import lift_entries
from hexapla.sources.dictionary.renderings import rendering_entries
from hexapla.sources.dictionary.table import table_entries
from hexapla.sources.dictionary.tei import tei_entries
from hexapla.sources.dictionary.toolbox import is_toolbox, toolbox_entries
from hexapla.sources.dictionary.wiktionary import (
    is_wiktionary,
    wiktionary_entries,
    wiktionary_language,
)
from hexapla.sources.language_tags import closeness, is_undetermined
from hexapla.sources.notebook import Notebook
from hexapla.sources.reading import UserFile, files_under
from hexapla.sources.selection import data_files, names_of
from hexapla.sources.tables import TABLE_SUFFIXES
from hexapla.sources.xml import root_tag

_BY_ROOT: dict[str | None, DictionaryFormat] = {
    "lift": "lift",
    "TEI": "tei",
    "TEI.2": "tei",
    "dictionary": "apertium",
    "TermRenderingsList": "paratext",
}
_BY_SUFFIX: dict[str, DictionaryFormat] = {".lift": "lift", ".tei": "tei", ".dix": "apertium"}


def dictionary_format(file: UserFile) -> DictionaryFormat | None:
    """The format that the file's content or name shows, if any."""
    if found := _BY_ROOT.get(root_tag(file)) or _BY_SUFFIX.get(file.suffix):
        return found
    if is_toolbox(file):
        return "toolbox"
    if is_wiktionary(file):
        return "wiktionary"
    return "table" if file.suffix in TABLE_SUFFIXES else None


def dictionary_files(
    source: DictionarySource, notebook: Notebook
) -> dict[UserFile, DictionaryFormat]:
    """The files to read, with the format of each."""
    files = data_files(source.path, source.files)
    if source.files or len(files) == 1:
        chosen = {file: source.format or _format_when_named(file, source) for file in files}
    else:
        chosen = _choose(source, files)
        for file in files:
            if file not in chosen:
                notebook.add("file not read", file.name)
    if len(chosen) > 1 and is_undetermined(source.languages[0]):
        cause = f"it holds {names_of(list(chosen))}. Name one of these, or the two languages."
        raise error_in(source.path, cause)
    return chosen


def entries_of(
    file: UserFile, format: DictionaryFormat, source: DictionarySource, notebook: Notebook
) -> Iterator[Entry]:
    match format:
        case "lift":
            return lift_entries(file)
        case "toolbox":
            return toolbox_entries(file, source.markers)
        case "tei":
            return tei_entries(file)
        case "apertium":
            return apertium_entries(file)
        case "wiktionary":
            return wiktionary_entries(file)
        case "paratext":
            return rendering_entries(file, files_under(source.path), source.languages)
        case _:
            return table_entries(file, source, notebook)


def _format_when_named(file: UserFile, source: DictionarySource) -> DictionaryFormat:
    if found := dictionary_format(file):
        return found
    if source.markers != Markers() or file.suffix in (".sfm", ".db", ".mdf"):
        return "toolbox"
    if root := root_tag(file):
        cause = f"<{root}> is not the root of LIFT, TEI, Apertium or Paratext's term renderings."
        raise error_in(str(file), cause)
    return "table"


def _choose(source: DictionarySource, files: list[UserFile]) -> dict[UserFile, DictionaryFormat]:
    found = {
        file: format
        for file in files
        if (format := dictionary_format(file))
        and source.format in (None, format)
        and not (format == "wiktionary" and _is_for_another_language(file, source))
    }
    if not found:
        cause = f"found no dictionary of these languages among {names_of(files)}. Give `files`."
        raise error_in(source.path, cause)
    # Tables beside a dictionary proper are exports from it, or something else altogether.
    only_tables = set(found.values()) == {"table"}
    return {file: format for file, format in found.items() if only_tables or format != "table"}


def _is_for_another_language(file: UserFile, source: DictionarySource) -> bool:
    name = wiktionary_language(file)
    return bool(name) and not any(
        is_undetermined(code) or closeness(code, name) for code in source.languages
    )
