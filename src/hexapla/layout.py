"""The names of conditions and the paths of results. No other module spells them."""

import itertools
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hexapla.config.bibles import BibleSource
from hexapla.config.project import Experiment, Project
from hexapla.config.sources import OutsideSet, ParallelSource
from hexapla.direction import LANGUAGE_CODE, Direction
from hexapla.errors import HexaplaError

RESULTS = Path("results")
ENVIRONMENTS = Path(".hexapla/envs")
RUN_LOCK = Path(".hexapla/run.lock")
GPU_LOCKS = Path(".hexapla/gpus")
TRAIN, DEV, TEST, DEV_BOOKS, TEST_BOOKS = "train", "dev", "test", "dev-books", "test-books"
SPLIT_SETS = (DEV, TEST, DEV_BOOKS, TEST_BOOKS)


class Condition(NamedTuple):
    direction: Direction
    segmentation: str
    data: str
    recipe: str
    seed: int

    @classmethod
    def parse(cls, name: str) -> "Condition":
        match name.split("/"):
            case [direction, segmentation, data, recipe, seed] if (
                seed.startswith("seed") and seed[4:].isdecimal()
            ):
                return cls(Direction.parse(direction), segmentation, data, recipe, int(seed[4:]))
        raise HexaplaError(
            f"'{name}' is not a condition. Write one such as swh-eng/bpe-8k/base/quick/seed1."
        )

    @classmethod
    def named(cls, name: str) -> "Condition | None":
        return cls.parse(name) if re.fullmatch(_CONDITION, name) else None

    def __str__(self) -> str:
        return f"{self.direction}/{self.segmentation}/{self.data}/{self.recipe}/seed{self.seed}"


class Training(NamedTuple):
    """One model, which several conditions may share.

    Step 0 has no added text. Odd steps are the rounds of a mix, and the even steps between them
    are the reverse models that back-translate for the next round.
    """

    condition: Condition
    step: int

    @classmethod
    def parse(cls, name: str) -> "Training":
        condition, _, step = name.rpartition("/step")
        return cls(Condition.parse(condition), int(step))

    def __str__(self) -> str:
        return f"{self.condition}/step{self.step}"


class Segmenting(NamedTuple):
    """One segmenter, learnt from the parallel text that a plain mix takes for a language pair."""

    pair: Direction
    data: str
    segmentation: str

    @classmethod
    def parse(cls, name: str) -> "Segmenting":
        pair, data, segmentation = name.split("/")
        return cls(Direction.parse(pair), data, segmentation)

    def __str__(self) -> str:
        return f"{self.pair}/{self.data}/{self.segmentation}"


class Sample(NamedTuple):
    """As many lines of target-language text as the direction has training pairs."""

    direction: Direction
    data: str
    seed: int
    shard: int

    @classmethod
    def parse(cls, name: str) -> "Sample":
        direction, data, seed, shard = name.split("/")
        return cls(Direction.parse(direction), data, int(seed[4:]), int(shard[5:]))

    def __str__(self) -> str:
        return f"{self.direction}/{self.data}/seed{self.seed}/shard{self.shard}"


class BackTranslation(NamedTuple):
    translator: Training
    sample: Sample

    @classmethod
    def parse(cls, name: str) -> "BackTranslation":
        translator, sample = name.split("/translates/")
        return cls(Training.parse(translator), Sample.parse(sample))

    def __str__(self) -> str:
        return f"{self.translator}/translates/{self.sample}"


_DIRECTION = f"{LANGUAGE_CODE}-{LANGUAGE_CODE}"
_CONDITION = rf"{_DIRECTION}/[^/]+/[^/]+/[^/]+/seed\d+"
_SAMPLE = rf"{_DIRECTION}/[^/]+/seed\d+/shard\d+"
NAME_PATTERNS = {
    "source": "[^/]+",
    "pair": _DIRECTION,
    "direction": _DIRECTION,
    "draft": "[^/]+",
    "condition": _CONDITION,
    "training": rf"{_CONDITION}/step\d+",
    "segmenting": f"{_DIRECTION}/[^/]+/[^/]+",
    "sample": _SAMPLE,
    "back_translation": rf"{_CONDITION}/step\d+/translates/{_SAMPLE}",
}


def conditions_of(entry: Experiment) -> list[Condition]:
    directions = map(Direction.parse, entry.directions)
    axes = directions, entry.segmentations, entry.data, entry.recipes, entry.seeds
    return list(itertools.starmap(Condition, itertools.product(*axes)))


def grid(project: Project) -> list[Condition]:
    """The conditions that a config names, each once, in its order."""
    return list(dict.fromkeys(itertools.chain(*map(conditions_of, project.experiments))))


def has_bibles(project: Project, pair: Direction) -> bool:
    return all(project.sources_of(BibleSource, language) for language in pair)


def scored_sets(project: Project, pair: Direction) -> dict[str, str]:
    """The held-out sets of a language pair, each with its role: `dev` or `test`."""
    sets: dict[str, str] = {}
    bibles = has_bibles(project, pair)
    parallel = project.sources_of(ParallelSource, *pair).values()
    if bibles or any(not source.train_only for source in parallel):
        sets |= {DEV: DEV, TEST: TEST}
    if bibles and project.split.dev:
        sets[DEV_BOOKS] = DEV
    if bibles and project.split.test:
        sets[TEST_BOOKS] = TEST
    return sets | {name: s.role for name, s in project.sources_of(OutsideSet, *pair).items()}


def installed(environment: str) -> Path:
    return ENVIRONMENTS / f"{environment}.installed"


@dataclass(frozen=True)
class Layout:
    """The paths under one project's results. Rules pass wildcards, such as "{source}", as names."""

    root: Path

    @classmethod
    def of(cls, project: Project) -> "Layout":
        return cls(RESULTS / project.name)

    @property
    def resolved_config(self) -> Path:
        return self.root / "config.yaml"

    @property
    def score_table(self) -> Path:
        return self.root / "scores.tsv"

    @property
    def report(self) -> Path:
        return self.root / "report.html"

    @property
    def exports(self) -> Path:
        return self.root / "exports"

    @property
    def store(self) -> Path:
        return self.root / "store"

    @property
    def thread_plan(self) -> Path:
        """Each training's threads, kept until a run succeeds."""
        return self.store / "threads.json"

    @property
    def logs(self) -> Path:
        return self.root / "logs"

    def log(self, rule: str, name: object = None) -> Path:
        return self.logs / (f"{rule}.log" if name is None else f"{rule}/{name}.log")

    @property
    def reported(self) -> Path:
        """Exists while the report is that of the whole grid."""
        return self.logs / "reported"

    @property
    def supplied(self) -> Path:
        """Made once the sources are known to hold all that the mixes ask for."""
        return self.logs / "supplied"

    def checksums(self, source: str) -> Path:
        return self.root / "sources" / source / "checksums.json"

    def extracted(self, source: str) -> Path:
        return self.root / "sources" / source / "extracted.tsv"

    def source_notes(self, source: str) -> Path:
        return self.root / "sources" / source / "notes.json"

    @property
    def aligned_bibles(self) -> Path:
        """A folder with every Bible in English versification."""
        return self.root / "corpus" / "bibles"

    @property
    def held_out(self) -> Path:
        """What no training text may contain, from every source of the project."""
        return self.root / "corpus" / "held-out.tsv"

    def corpus(self, pair: Direction | str) -> Path:
        """A folder with each set of a language pair as `<set>.<language>` and `<set>.refs`."""
        return self.root / "corpus" / str(pair.pair if isinstance(pair, Direction) else pair)

    def sentences(self, pair: Direction, set_name: str, language: str) -> Path:
        return self.corpus(pair) / f"{set_name}.{language}"

    def references(self, pair: Direction, set_name: str) -> Path:
        """For each line of a set: its verse or line number, a tab, and the sources it came from."""
        return self.corpus(pair) / f"{set_name}.refs"

    def segmenter(self, segmenting: Segmenting | str) -> Path:
        return self.root / "segmenters" / f"{segmenting}.json"

    def sample(self, sample: Sample | str) -> Path:
        return self.root / "samples" / f"{sample}.txt"

    def sample_notes(self, sample: Sample | str) -> Path:
        return self.root / "samples" / f"{sample}.notes.json"

    def back_translation(self, back_translation: BackTranslation | str) -> Path:
        return self.root / "trainings" / f"{back_translation}.txt"

    def training_text(self, training: Training | str, set_name: str) -> Path:
        """Rows of a direction, a source and a target: the set `train` or `dev`."""
        return self.root / "trainings" / str(training) / f"{set_name}.tsv"

    def training_notes(self, training: Training | str) -> Path:
        return self.root / "trainings" / str(training) / "data.json"

    def glossary(self, training: Training | str) -> Path:
        return self.root / "trainings" / str(training) / "glossary.json"

    def trained(self, training: Training | str) -> Path:
        return self.root / "trainings" / str(training) / "model"

    def final_model(self, direction: Direction | str) -> Path:
        """The best condition, trained again on its held-out text too. It has no scores."""
        return self.root / "final" / str(direction) / "model"

    def final_text(self, direction: Direction | str) -> Path:
        return self.root / "final" / str(direction) / "train.tsv"

    def final_glossary(self, direction: Direction | str) -> Path:
        return self.root / "final" / str(direction) / "glossary.json"

    def drafts(self, name: str) -> Path:
        """People edit these files, so they are no rule's outputs, which Snakemake deletes."""
        return self.root / "drafts" / name

    def drafted(self, name: str) -> Path:
        """Made once the drafts are written."""
        return self.drafts(name) / ".drafted"

    def unfinished_translations(self, job: Condition | BackTranslation) -> Path:
        return self.store / "translations" / str(job)

    def retrain_request(self, training: Training) -> Path:
        """Exists from when a training is forced until it has run."""
        return self.root / "trainings" / str(training) / "forced"

    def condition_at(self, path: Path) -> Condition | None:
        """The condition whose folder holds this path."""
        parts = Path(os.path.relpath(path, self.root)).parts
        return Condition.named("/".join(parts[: len(Condition._fields)]))

    def condition(self, condition: Condition | str) -> Path:
        return self.root / str(condition)

    def model(self, condition: Condition | str) -> Path:
        return self.condition(condition) / "model"

    def translations(self, condition: Condition | str) -> Path:
        return self.condition(condition) / "translations"

    def translation(self, condition: Condition, set_name: str, pivoted: bool = False) -> Path:
        folder = self.translations(condition)
        return (folder / "pivoted" if pivoted else folder) / f"{set_name}.txt"

    def scores(self, condition: Condition | str) -> Path:
        return self.condition(condition) / "scores.json"

    def statistics(self, condition: Condition | str) -> Path:
        """Each sentence's counts, from which any subset's score follows."""
        return self.condition(condition) / "statistics.npz"

    def mix_notes(self, condition: Condition | str) -> Path:
        """What the condition's training text is made of, and what was dropped from it."""
        return self.condition(condition) / "data.json"
