"""The declarative description of a language's syllables."""

from typing import Annotated, Any, Literal, Self

import regex
import yaml
from pydantic import AfterValidator, BeforeValidator, model_validator

from hexapla.config.fields import Settings
from hexapla.text import fold_letters

MOST_ENTRIES = 500
LONGEST_ENTRY = 12

_LETTERS = regex.compile(r"[\p{L}\p{Co}'][\p{L}\p{M}\p{Co}']*")


def _listed(value: Any) -> Any:
    return value.split() if isinstance(value, str) else value


def _folded(entries: list[str]) -> list[str]:
    if len(entries) > MOST_ENTRIES:
        raise ValueError(f"there are {len(entries):,} entries, and the limit is {MOST_ENTRIES}.")
    for entry in entries:
        if not _LETTERS.fullmatch(fold_letters(entry)) or len(entry) > LONGEST_ENTRY:
            raise ValueError(
                f"'{entry}' is not one to {LONGEST_ENTRY} letters. Separate entries with spaces."
            )
    return list(dict.fromkeys(map(fold_letters, entries)))


Letters = Annotated[
    list[str],
    BeforeValidator(_listed, json_schema_input_type=str | list[str]),
    AfterValidator(_folded),
]


class Syllables(Settings):
    """Lists can be written with spaces between their entries. Case is ignored, `'` stands for every
    apostrophe, and a letter stands for its accented forms unless they are listed themselves."""

    rule: Literal["maximal-onset", "before-cv", "each-letter"] = "maximal-onset"
    """`maximal-onset` gives each vowel the longest legal onset. `before-cv` divides only before an
    onset and its vowel, never between vowels. `each-letter` suits scripts that write syllables."""
    vowels: Letters = []
    """The letters that make a syllable. Every other letter is a consonant."""
    diphthongs: Letters = []
    """Diphthongs and long vowels: several letters that make one syllable."""
    consonants: Letters = []
    """Consonants written with several letters, which are never divided, and `'` if it is one."""
    onsets: Letters = []
    """Clusters that can start a syllable. Any single consonant can."""
    syllabic: Letters = []
    """Consonants that are a syllable of their own before a consonant, unless they start a legal
    onset. Under `before-cv`, only at the start of a word."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        nuclei = {*self.vowels, *self.diphthongs}
        others = [*self.consonants, *self.onsets, *self.syllabic]
        if self.rule == "each-letter":
            if nuclei or others:
                raise ValueError("the rule each-letter takes no lists of letters.")
        elif not self.vowels:
            raise ValueError(f"the rule {self.rule} needs a list of vowels.")
        for vowel in self.vowels:
            if len(regex.findall(r"\X", vowel)) > 1:
                raise ValueError(
                    f"the vowel '{vowel}' is several letters. Put spaces between vowels, and list "
                    "longer ones under diphthongs."
                )
        if both := sorted(nuclei.intersection(others)):
            raise ValueError(f"'{both[0]}' is listed both as a vowel and as a consonant.")
        return self

    def as_yaml(self, language: str) -> str:
        """This description as it is written in a config."""
        lists = self.model_dump(exclude={"rule"}, exclude_defaults=True)
        fields = {"rule": self.rule} | {name: " ".join(value) for name, value in lists.items()}
        config = {"languages": {language: {"syllables": fields}}}
        return yaml.safe_dump(config, allow_unicode=True, sort_keys=False).rstrip()
