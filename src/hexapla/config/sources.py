"""The settings of dictionaries, parallel text, test sets, plain text and word lists."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt, model_validator

from hexapla.config.bibles import BibleSource
from hexapla.config.fields import LanguageCode, Settings
from hexapla.config.filters import PairFilter
from hexapla.config.origin import OneOrMore, Source
from hexapla.errors import suggestion

DictionaryFormat = Literal[
    "lift", "toolbox", "tei", "apertium", "wiktionary", "paratext", "table", "examples"
]
TextFormat = Literal["plain", "gigaword", "table"]
TextLayout = Literal["sentences", "paragraphs", "wrapped"]


def _is_column(column: object) -> object:
    if (isinstance(column, str) and column.strip()) or (type(column) is int and column > 0):
        return column
    raise ValueError("give a column's heading, or its number counting from 1.")


Column = Annotated[str | int, BeforeValidator(_is_column)]


def _check_languages(languages: list[str], **by_language: dict) -> None:
    if len(set(languages)) < len(languages):
        raise ValueError("languages names one language twice.")
    for key, table in by_language.items():
        for code in table:
            if code not in languages:
                hint = suggestion(code, languages)
                raise ValueError(f"{key} has '{code}', which is not in languages. {hint}")
        if len(set(table.values())) < len(table):
            raise ValueError(f"{key} gives two languages the same value.")


class Markers(Settings):
    headword: OneOrMore = ["lx", "se"]
    """The markers that begin an entry or subentry."""
    gloss: OneOrMore = []
    """The markers of glosses. By default `ge`, else `de`; or their national or regional kin."""
    example: OneOrMore = ["xv"]
    """The markers of example sentences."""
    translation: OneOrMore = []
    """The markers of their translations. By default `xe`, `xn` or `xr`, as suits the glosses."""


class DictionarySource(Source):
    kind: Literal["dictionary"]
    languages: tuple[LanguageCode, LanguageCode]
    """The language of the headwords, then that of the glosses. A file that shows itself to run the
    other way is turned round."""
    format: DictionaryFormat | None = None
    """Overrules the format that the content suggests. `examples` reads parallel text as a
    dictionary's example sentences."""
    files: OneOrMore = []
    """Patterns such as `*.lift` for the files to read from a folder or zip."""
    tags: dict[LanguageCode, str] = {}
    """The file's own tag for a language, such as `{tww: qaa}`, where that is not plain."""
    columns: dict[LanguageCode, Column] = {}
    """In a table, the heading or number of each language's words."""
    example_columns: dict[LanguageCode, Column] = {}
    """In a table, the heading or number of each language's example sentences."""
    markers: Markers = Markers()
    """In a Toolbox file, the markers that differ from MDF's."""
    max_gloss_words: PositiveInt = 5
    """A gloss of more words describes its headword and does not translate it: it is dropped."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        _check_languages(
            list(self.languages),
            tags=self.tags,
            columns=self.columns,
            example_columns=self.example_columns,
        )
        if len(self.example_columns) == 1:
            raise ValueError("example_columns needs a column for both languages.")
        if self.format == "examples" and (self.files or self.example_columns):
            raise ValueError("format: examples takes columns, but not files or example_columns.")
        return self


class AlignedSource(Source):
    languages: list[LanguageCode] = Field(min_length=2)
    """The languages of the text."""
    format: Literal["lines", "table", "tmx", "udhr"] | None = None
    """Overrules the format that the content suggests."""
    files: dict[LanguageCode, str] = {}
    """Each language's file in the folder or zip, where the names do not tell."""
    columns: dict[LanguageCode, Column] = {}
    """In a table, the heading or number of each language's column."""
    tags: dict[LanguageCode, str] = {}
    """A TMX file's own tag for a language, such as `{eng: en-GB}`, where that is not plain."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        _check_languages(self.languages, files=self.files, columns=self.columns, tags=self.tags)
        return self


class ParallelSource(AlignedSource):
    kind: Literal["parallel"]
    weight: PositiveFloat = 1
    """How many times an epoch sees each training pair."""
    train_only: bool = False
    """Holds nothing out for the dev and test sets."""
    filter: PairFilter = PairFilter()
    """Drops poor pairs from mined text."""


class OutsideSet(AlignedSource):
    kind: Literal["testset"]
    role: Literal["dev", "test"] = "test"
    """A `dev` set may choose the best condition; a `test` set is only reported."""


class MonolingualSource(Source):
    language: LanguageCode
    """The language of the text."""
    files: OneOrMore = []
    """Patterns such as `*.txt` for the files to read from a folder or zip."""
    column: Column | None = None
    """In a table, the heading or number of the column to read."""

    @property
    def languages(self) -> tuple[str]:
        return (self.language,)


class TextSource(MonolingualSource):
    kind: Literal["text"]
    format: TextFormat | None = None
    """Overrules the format that the content suggests."""
    layout: TextLayout | None = None
    """What a line holds: one of the `sentences`, one of the `paragraphs`, or part of a `wrapped`
    paragraph. By default each file is judged by its lines."""
    max_words: PositiveInt = 60
    """Longer sentences are dropped."""


class WordlistSource(MonolingualSource):
    kind: Literal["wordlist"]
    format: Literal["lines", "unimorph", "wiktionary", "table"] | None = None
    """Overrules the format that the content suggests."""


AnySource = Annotated[
    BibleSource | DictionarySource | ParallelSource | OutsideSet | TextSource | WordlistSource,
    Field(discriminator="kind"),
]
