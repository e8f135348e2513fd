"""The two-letter codes by which LibreTranslate's clients know languages."""

from collections import Counter
from collections.abc import Collection

from iso639 import Language

from hexapla.sources.language_tags import language_code


def public_codes(languages: Collection[str]) -> dict[str, str]:
    """The code that clients are told for each language: the short one, unless two share it."""
    short = {language: _short_code(language) or language for language in languages}
    uses = Counter(short.values())
    return {language: code if uses[code] == 1 else language for language, code in short.items()}


def _short_code(tag: str) -> str | None:
    """`sw` for `swh`, by way of its macrolanguage."""
    if not (code := language_code(tag)):
        return None
    language = Language.from_part3(code)
    return language.part1 or Language.from_part3(language.macrolanguage or code).part1
