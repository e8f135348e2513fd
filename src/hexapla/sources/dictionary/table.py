"""Reads dictionaries that are kept as spreadsheets."""

from collections.abc import Iterator, Sequence
from functools import partial

from hexapla.config.sources import DictionarySource
from hexapla.sources.columns import Table, language_column, named_column
from hexapla.sources.dictionary.entry import Entry, affix_if, untagged
from hexapla.sources.language_tags import closeness, is_known, is_language_name, is_undetermined
from hexapla.sources.notebook import Notebook
from hexapla.sources.reading import UserFile
from hexapla.text import WORD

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
_NOT_LANGUAGES = ("id", "no", "nr", "pos", "ps", "ipa", "ref")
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
    rows = list(table.rows(notebook))
    for heading in filter(_beside_example, table.unread_headings):
        notebook.add("column of examples not read", file.name, heading)
    if not source.example_columns and _run_the_other_way(rows, source.languages, examples):
        examples.reverse()
    for number, cells in rows:
        head, gloss = (untagged(*cells.get(code, "").split("\n")) for code in source.languages)
        if head or gloss:
            yield Entry("word", number, head, gloss, affix_if(cells.get(_PART_OF_SPEECH, "")))
        example, translation = (untagged(cells.get(key, "")) for key in examples)
        if example or translation:
            yield Entry("example", number, example, translation)


def _run_the_other_way(
    rows: list[tuple[int, dict[str, str]]], words: Sequence[str], examples: Sequence[str]
) -> bool:
    """A column headed just "Example" may be in either language. The words that it uses tell."""

    def shared(word_keys: Sequence[str]) -> int:
        return sum(
            bool(words_of(cells.get(word, "")) & words_of(cells.get(example, "")))
            for _, cells in rows
            for word, example in zip(word_keys, examples, strict=True)
        )

    def words_of(text: str) -> set[str]:
        return set(WORD.findall(text.lower()))

    return shared(words[::-1]) > 2 * shared(words)


def _recognise(languages: Sequence[str], row: list[str]) -> dict[str, int]:
    cells = list(row)
    of_words = [cell for cell in cells if not _beside_example(cell)]
    names = _languages_in(of_words) if is_undetermined(languages[0]) else languages
    found: dict[str, int] = {}

    def claim(key: str, index: int | None) -> None:
        if index is not None and key not in found:
            found[key], cells[index] = index, ""

    # Examples go first, since `swh_example` would pass for a variety of Swahili.
    of_examples = [_beside_example(cell) for cell in cells]
    for language, name, roles in zip(languages, names, (_HEADWORD, _GLOSS), strict=True):
        claim(f"{language} example", language_column(of_examples, name))
        claim(f"{language} example", named_column(of_examples, roles))
        claim(language, language_column(cells, name))
    # With one language named, the other's column is that of headwords, if there is one.
    named = [language for language in languages if language in found]
    for language in languages if named else languages[:1]:
        claim(language, named_column(cells, _HEADWORD))
    example, translation = (f"{language} example" for language in languages)
    claim(example, named_column(cells, _EXAMPLE))
    # A translation that is no example's is the gloss, and a definition beside it may be in either
    # language.
    has_examples = example in found or any(of_examples)
    glosses = _GLOSS if has_examples else ("gloss", "translation", *_GLOSS)
    for language in reversed(languages):
        claim(language, named_column(cells, glosses) if language == languages[1] or named else None)
    if example in found:
        claim(translation, named_column(cells, _TRANSLATION))
    claim(_PART_OF_SPEECH, named_column(cells, (_PART_OF_SPEECH, "pos")))
    # `neno, word` is an entry.
    return {} if len(found) == 1 and not named and "".join(row).islower() else found


def _beside_example(heading: str) -> str:
    """What else a heading such as "Example (English)" says."""
    before, example, after = heading.lower().partition("example")
    return f"{before} {after.removeprefix('s')}" if example else ""


def _languages_in(cells: list[str]) -> list[str]:
    """The two languages that a row names, English last, for a user who has named none."""
    if any(closeness("eng", cell) for cell in cells):
        # Only beside English does a code count: most words of three letters are one.
        known = [cell for cell in cells if is_known(cell) and cell.lower() not in _NOT_LANGUAGES]
        others = [cell for cell in known if not closeness("eng", cell)]
        return [others[0] if len(others) == 1 else "", "eng"]
    names = [cell for cell in cells if is_language_name(cell)]
    return names if len(names) == 2 else ["", ""]
