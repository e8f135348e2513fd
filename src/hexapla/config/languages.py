"""What a config can say about a language."""

from hexapla.config.fields import Replacement, Settings


class Language(Settings):
    spelling: list[Replacement] = []
    """Ordered `[regular expression, replacement]` rules for all text in this language. They travel
    with the model, and apply to its input."""


def without_script(code: str) -> str:
    """`swh` for `swh_Latn`."""
    return code.partition("_")[0]
