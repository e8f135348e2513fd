"""A whole config: sources, named settings and the grid."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from pydantic import Field, NonNegativeInt, ValidationInfo, field_validator

from hexapla.config import mixes, segmentations
from hexapla.config.built_in_recipes import BUILT_IN_RECIPES
from hexapla.config.compute import Compute
from hexapla.config.drafts import DraftRequest
from hexapla.config.fields import DirectionName, LanguageCode, Name, Replacement, Settings
from hexapla.config.languages import Language
from hexapla.config.mixes import Mix
from hexapla.config.recipes import Recipe
from hexapla.config.segmentations import Segmentation
from hexapla.config.sources import AnySource
from hexapla.config.split import Split
from hexapla.errors import HexaplaError, suggestion

Kind = TypeVar("Kind")

# For each table of named settings: what an entry is called, the built-in ones, and some names.
_BUILT_IN: dict[str, tuple[str, Callable[[str], Settings | None], Iterable[str]]] = {
    "segmentations": (
        "segmentation",
        segmentations.built_in_segmentation,
        segmentations.BUILT_IN_NAMES,
    ),
    "data": ("data mix", mixes.built_in_mix, mixes.BUILT_IN_NAMES),
    "recipes": ("recipe", BUILT_IN_RECIPES.get, BUILT_IN_RECIPES),
}


class Experiment(Settings):
    directions: list[DirectionName] = Field(min_length=1)
    """Such as `swh-eng`."""
    segmentations: list[Name] = Field(["bpe-8k"], min_length=1)
    """`tok`, `syl`, `char`, `bpe-<n>`, or names from `segmentations`."""
    data: list[Name] = Field(["base"], min_length=1)
    """`base`, `auto`, `glossary`, `dict`, `w2w`, `w2w-rnd`, `wbw-<n>x`, `bt-<n>x`, several joined
    by `+`, or names from `data`."""
    recipes: list[Name] = Field(["quick"], min_length=1)
    """Built-in recipes, or names from `recipes`."""
    seeds: list[NonNegativeInt] = Field([1], min_length=1)
    """Random seeds. They never change the split."""


class Project(Settings):
    name: Name
    """Results go to `results/<name>/`."""
    sources: dict[Name, AnySource] = Field(min_length=1)
    """Bibles, dictionaries and texts, by a name of your choice."""
    languages: dict[LanguageCode, Language] = {}
    """Spelling and syllable rules, by language."""
    split: Split = Split()
    """How the parallel text is divided."""
    segmentations: dict[Name, Segmentation] = {}
    """Named changes to the segmentation in `base`."""
    data: dict[Name, Mix] = {}
    """Named changes to the data mix in `base`."""
    recipes: dict[Name, Recipe] = {}
    """Named changes to the recipe in `base`."""
    experiments: list[Experiment] = Field(min_length=1)
    """Each entry is a product of its lists. A condition named twice runs once."""
    choose_by: Name = "dev"
    """The set that picks the best condition: `dev`, `dev-books`, or a test set of role `dev`."""
    drafts: dict[Name, DraftRequest] = {}
    """Drafts of Bible books, by a name of your choice. They go to `drafts/<name>/`."""
    compute: Compute = Compute()
    """GPUs and the cluster."""

    @field_validator("segmentations", "data", "recipes", mode="before")
    @classmethod
    def _inherit(cls, table: Any, info: ValidationInfo) -> Any:
        if not isinstance(table, dict):
            return table
        return {name: _with_base(str(info.field_name), table, name) for name in table}

    def segmentation(self, name: str) -> Segmentation:
        return self._look_up("segmentations", name)

    def mix(self, name: str) -> Mix:
        return self._look_up("data", name)

    def recipe(self, name: str) -> Recipe:
        return self._look_up("recipes", name)

    def language(self, code: str) -> Language:
        return self.languages.get(code, Language())

    @property
    def spelling(self) -> dict[str, list[Replacement]]:
        return {code: language.spelling for code, language in self.languages.items()}

    def sources_of(self, kind: type[Kind], *languages: str) -> dict[str, Kind]:
        """The sources of one kind that have all these languages, in order of name."""
        return {
            name: source
            for name, source in sorted(self.sources.items())
            if set(languages) <= set(source.languages) and isinstance(source, kind)
        }

    def _look_up(self, axis: str, name: str) -> Any:
        table = getattr(self, axis)
        _, built_in, _ = _BUILT_IN[axis]
        if found := table.get(name) or built_in(name):
            return found
        raise HexaplaError(_unknown(axis, name, table))


def _unknown(axis: str, name: str, table: Iterable[str]) -> str:
    noun, _, names = _BUILT_IN[axis]
    return f"there is no {noun} called '{name}'. {suggestion(name, {*names, *table})}"


def _with_base(axis: str, table: Mapping[str, Any], name: str, seen: tuple[str, ...] = ()) -> Any:
    """An entry's settings laid over those of its `base`: another entry, or else a built-in."""
    entry = table[name]
    if not isinstance(entry, dict) or "base" not in entry:
        return entry
    changes = dict(entry)
    base = str(changes.pop("base"))
    if base in table and base not in (*seen, name):
        inherited = _with_base(axis, table, base, (*seen, name))
        return inherited | changes if isinstance(inherited, dict) else changes
    if built_in := _BUILT_IN[axis][1](base):
        return built_in.model_dump() | changes
    if base in table:
        raise ValueError(f"'{name}' has itself among its bases.")
    raise ValueError(f"the base of '{name}' is wrong: {_unknown(axis, base, table)}")
