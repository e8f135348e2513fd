"""Tells from their names which file holds which language."""

import re
from collections.abc import Sequence

from hexapla.config.sources import AlignedSource
from hexapla.errors import error_in
from hexapla.sources.language_tags import closeness, words_in
from hexapla.sources.reading import UserFile, files_under
from hexapla.sources.selection import matching, names_of

_LANGUAGE_PAIR = re.compile(r"[a-z]{2,3}[-_][a-z]{2,3}")


def files_by_language(source: AlignedSource, files: Sequence[UserFile]) -> list[UserFile]:
    """One file for each of the source's languages, in order."""
    chosen = []
    for language in source.languages:
        if name := source.files.get(language):
            found = matching(source.path, files_under(source.path), name)
        else:
            found = _named_for(language, files)
        if len(found) != 1 or found[0] in chosen:
            problem = (
                f"several files could hold {language}: {names_of(found)}"
                if len(found) > 1
                else f"no file of its own is named for {language} among {names_of(files)}"
            )
            raise error_in(source.path, f"{problem}. Give `files: {{{language}: its name}}`.")
        chosen += found
    return chosen


def is_named_by_language(source: AlignedSource, files: Sequence[UserFile]) -> bool:
    """Whether each language has files that are named for it and for none of the others."""
    found = [set(_named_for(language, files)) for language in source.languages]
    return all(found) and len(set.union(*found)) == sum(map(len, found))


def _named_for(language: str, files: Sequence[UserFile]) -> list[UserFile]:
    scores = [_score(language, file) for file in files]
    best = max(scores)
    return [file for file, score in zip(files, scores, strict=True) if score == best > (0, 0)]


def _score(language: str, file: UserFile) -> tuple[int, int]:
    """A part of a name between dots, as in `corpus.en-sw.sw`, outweighs a word inside a part."""
    parts = re.split(r"[./]", file.name)
    whole = max(
        (closeness(language, part) for part in parts if not _LANGUAGE_PAIR.fullmatch(part)),
        default=0,
    )
    return whole, whole or max((closeness(language, w) for w in words_in(file.name)), default=0)
