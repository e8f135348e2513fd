"""Which of a language's Bibles the held-out sets are taken from."""

from hexapla.config.bibles import BibleSource
from hexapla.config.project import Project
from hexapla.errors import HexaplaError, suggestion


def scored_editions(project: Project) -> dict[str, str]:
    """By language: the Bible named in `split.editions`, or else the first by name."""
    bibles = project.sources_of(BibleSource)
    chosen: dict[str, str] = {}
    for name in project.split.editions:
        if name not in bibles:
            raise HexaplaError(
                f"split.editions: there is no Bible called '{name}'. {suggestion(name, bibles)}"
            )
        language = bibles[name].language
        if chosen.setdefault(language, name) != name:
            raise HexaplaError(
                f"split.editions: '{chosen[language]}' and '{name}' are both in {language}. "
                "Name one Bible for a language."
            )
    for name, bible in bibles.items():
        chosen.setdefault(bible.language, name)
    return chosen
