"""What a config can say about a language."""

from hexapla.config.built_in_syllables import BUILT_IN_SYLLABLES, OTHER_CODES
from hexapla.config.fields import Replacement, Settings
from hexapla.config.syllables import Syllables


class Language(Settings):
    spelling: list[Replacement] = []
    """Ordered `[regular expression, replacement]` rules for all text in this language except
    outside test sets. They travel with the model, and apply to its input."""
    syllables: Syllables | None = None
    """How `syl` divides words. Basque, Chichewa, Navajo and Swahili have a built-in description;
    for any other language one is induced from the training text."""
    edge_apostrophes: bool | None = None
    """Whether an apostrophe that starts or ends a word is a letter, under every segmentation. By
    default it is where `syllables` lists `'` as a consonant, as Navajo's description does."""

    def described_syllables(self, code: str) -> Syllables | None:
        """This language's own description, or else the built-in one for its code."""
        code = without_script(code)
        return self.syllables or BUILT_IN_SYLLABLES.get(OTHER_CODES.get(code, code))

    def has_edge_apostrophes(self, code: str) -> bool:
        if self.edge_apostrophes is not None:
            return self.edge_apostrophes
        syllables = self.described_syllables(code)
        return syllables is not None and "'" in syllables.consonants


def without_script(code: str) -> str:
    """`swh` for `swh_Latn`."""
    return code.partition("_")[0]
