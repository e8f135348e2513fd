"""Works out the settings of a source, and proves them by reading it."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from hexapla.config.bibles import BibleSource
from hexapla.config.sources import AnySource, DictionarySource
from hexapla.errors import HexaplaError, error_in
from hexapla.scaffold import languages
from hexapla.scaffold.kinds import is_table, several_sources
from hexapla.sources.bible.extract import read_bible
from hexapla.sources.cleaning import cleaner
from hexapla.sources.dictionary.formats import dictionary_format, entries_of
from hexapla.sources.extract import source_rows
from hexapla.sources.language_tags import UNDETERMINED, language_code
from hexapla.sources.notebook import Notebook
from hexapla.sources.reading import UserFile, files_under
from hexapla.sources.selection import data_files
from hexapla.sources.xml import XML_LANG, root_tag, stream_xml

GIVEN = "as given"
ONE_LANGUAGE = ("bible", "text", "wordlist")
_ROWS_READ = 1000


@dataclass
class Draft:
    """A source, as far as it is known."""

    path: Path
    kind: str
    languages: list[str] = field(default_factory=list)
    evidence: str = GIVEN
    """Where the languages come from."""
    more: dict[str, Any] = field(default_factory=dict)
    verses: Counter[str] = field(default_factory=Counter)
    """How many a Bible has in each book, once it has been read."""

    @property
    def has_its_languages(self) -> bool:
        if self.kind in ONE_LANGUAGE:
            return len(self.languages) == 1
        return len(self.languages) == 2 if self.kind == "dictionary" else len(self.languages) > 1

    @property
    def settings(self) -> dict[str, Any]:
        one = self.kind in ONE_LANGUAGE
        named = {"language": self.languages[0]} if one else {"languages": self.languages}
        return {"kind": self.kind, **named, "path": self.path.as_posix(), **self.more}

    def source(self) -> AnySource:
        try:
            return TypeAdapter(AnySource).validate_python(self.settings)
        except ValidationError as error:
            problem = error.errors()[0]
            cause = problem["msg"].removeprefix("Value error, ")
            key = "".join(f"{key}: " for key in problem["loc"][1:2])
            raise error_in(self.path, f"{key}{cause}") from None

    def read(self) -> list[str]:
        """Some of its text. Raises the reader's own error where these settings do not work."""
        source = self.source()
        try:
            if isinstance(source, BibleSource):
                verses = read_bible(source, cleaner(source, ())).verses
                self.verses = Counter(span.book for span, text in verses.items() if text)
                return list(islice(verses.values(), _ROWS_READ))
            return [row[-1] for row in islice(source_rows(source, {}, Notebook()), _ROWS_READ)]
        except HexaplaError as error:
            raise HexaplaError(
                f"{error}\nIt was read as kind '{self.kind}'. {self.option('--kind', 'KIND')} "
                f"changes that, and {self.option('--set', 'KEY: VALUE')} gives it a setting."
            ) from None

    def option(self, name: str, value: str) -> str:
        """An option of the command for this source, ready to paste."""
        return f"{name} {shlex.quote(f'{self.path}={value}')}"


def find_languages(draft: Draft) -> None:
    """Fills in the languages that the files show, which may be too few or too many."""
    if draft.kind in ONE_LANGUAGE:
        draft.languages, draft.evidence = _one_language(draft)
        return
    files = data_files(draft.path)
    inside = _of_dictionary if draft.kind == "dictionary" else _of_aligned
    draft.languages, draft.evidence = inside(files), "from the files"
    if len(draft.languages) < 2 and (named := languages.in_path(draft.path, 2)):
        draft.languages, draft.evidence = named, "from the name"


def _one_language(draft: Draft) -> tuple[list[str], str]:
    stated = languages.declared(files_under(draft.path)) if draft.kind == "bible" else []
    if len(stated) > 1:
        raise several_sources(draft.path)
    if stated:
        return stated, "from the files"
    draft.languages = [UNDETERMINED]
    if languages.is_english(draft.read()):
        return [languages.ENGLISH], "from the text"
    return languages.in_path(draft.path, 1), "from the name"


def _of_dictionary(files: Sequence[UserFile]) -> list[str]:
    """The languages of the headwords, then those of the glosses."""
    formats = {file: dictionary_format(file) or "table" for file in files}
    proper = [file for file in files if formats[file] not in ("table", "paratext")]
    if not proper:
        return languages.in_headings(files[0]) if is_table(files[0]) else []
    heads: Counter[str | None] = Counter()
    glosses: Counter[str | None] = Counter()
    for file in proper:
        source = DictionarySource(kind="dictionary", path=file.path, languages=("und_a", "und_b"))
        for entry in islice(entries_of(file, formats[file], source, Notebook()), _ROWS_READ):
            heads.update(map(language_code, entry.heads))
            glosses.update(map(language_code, entry.glosses))
    head_codes = [code for code, _ in heads.most_common() if code]
    gloss_codes = [code for code, _ in glosses.most_common() if code and code not in head_codes]
    return head_codes + gloss_codes if head_codes else []


def _of_aligned(files: Sequence[UserFile]) -> list[str]:
    named = languages.of_each_file(file for file in files if not is_table(file))
    if len(set(named.values())) > 1:
        codes: list[str | None] = list(named.values())
    elif root_tag(files[0]) == "tmx":
        variants = islice(stream_xml(files[0], "tuv"), _ROWS_READ)
        codes = [language_code(tuv.get(XML_LANG) or tuv.get("lang", "")) for tuv in variants]
    else:
        return languages.in_headings(files[0]) if is_table(files[0]) else []
    return list(dict.fromkeys(filter(None, codes)))
