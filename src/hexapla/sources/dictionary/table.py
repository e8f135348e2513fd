"""Reads dictionaries that are kept as spreadsheets."""

from collections.abc import Iterator, Sequence
from functools import partial

from hexapla.config.sources import DictionarySource
from hexapla.sources.columns import Table, language_column, named_column
from hexapla.sources.dictionary.entry import Entry, affix_if, untagged
from hexapla.sources.language_tags import closeness, is_known, is_language_name, is_undetermined
from hexapla.sources.notebook import Notebook
from hexapla.sources.reading import UserFile

_HEADWORD = ("headword", "head word", "lexeme", "lemma", "vernacular", "word", "entry", "source")
_GLOSS = ("gloss", "glosses", "meaning", "definition", "translation", "target")
_EXAMPLE = ("example", "examples", "example sentence", "sentence")
_TRANSLATION = (
    "example translation",
    "translation of example",
    "example gloss",
    "sentence translation",
    "free translation",
    "translation",
)
_PART_OF_SPEECH = "part of speech"


def table_entries(file: UserFile, source: DictionarySource, notebook: Notebook) -> Iterator[Entry]:
    """The entries, with their sides already in the order of the source's languages."""
    examples = [f"{language} example" for language in source.languages]
    wanted = source.columns | {
        f"{language} example": column for language, column in source.example_columns.items()
    }
    only_examples = source.example_columns and not source.columns
    recognise = partial(_recognise, source.languages)
    table = Table(file, examples if only_examples else source.languages, wanted, recognise)
    for number, cells in table.rows(notebook):
        head, gloss = (untagged(cells.get(language, "")) for language in source.languages)
        if head or gloss:
            yield Entry("word", number, head, gloss, affix_if(cells.get(_PART_OF_SPEECH, "")))
        example, translation = (untagged(cells.get(key, "")) for key in examples)
        if example or translation:
            yield Entry("example", number, example, translation)


def _recognise(languages: Sequence[str], cells: list[str]) -> dict[str, int]:
    names = _languages_in(cells) if is_undetermined(languages[0]) else languages
    found: dict[str, int] = {}

    def claim(key: str, index: int | None) -> None:
        if index is not None and key not in found:
            found[key], cells[index] = index, ""

    cells = list(cells)
    for language, name in zip(languages, names, strict=True):
        claim(language, language_column(cells, name))
        of_examples = [_beside_example(cell) for cell in cells]
        claim(f"{language} example", language_column(of_examples, name))
    # With one language named, the other's column is that of headwords, if there is one.
    named = [language for language in languages if language in found]
    for language in languages if named else languages[:1]:
        claim(language, named_column(cells, _HEADWORD))
    for language in reversed(languages):
        claim(language, named_column(cells, _GLOSS) if language == languages[1] or named else None)
    plain_head = languages[1] if _headwords_are_second(languages, named, found) else languages[0]
    plain_gloss = next(language for language in languages if language != plain_head)
    claim(f"{plain_head} example", named_column(cells, _EXAMPLE))
    if f"{plain_head} example" in found:
        claim(f"{plain_gloss} example", named_column(cells, _TRANSLATION))
    claim(_PART_OF_SPEECH, named_column(cells, (_PART_OF_SPEECH, "pos")))
    return found


def _headwords_are_second(
    languages: Sequence[str], named: list[str], found: dict[str, int]
) -> bool:
    """Whether the headings show the table to run the other way: headwords stand on the left."""
    first, second = (found.get(language) for language in languages)
    return bool(named) and first is not None and second is not None and second < first


def _beside_example(heading: str) -> str:
    """What else a heading such as "Example (English)" says."""
    before, example, after = heading.lower().partition("example")
    return f"{before} {after.removeprefix('s')}" if example else ""


def _languages_in(cells: list[str]) -> list[str]:
    """The two languages that a row names, for a user who has named none."""
    names = [cell for cell in cells if is_language_name(cell) or closeness("eng", cell)]
    if len(names) == 1 and closeness("eng", names[0]):
        # A code alone proves nothing: most words of three letters are one.
        names = [
            cell for cell in cells if cell.lower() not in ("id", "no", "pos") and is_known(cell)
        ]
        return names if len(names) == 2 else ["", "eng"]
    return names if len(names) == 2 else ["", ""]
