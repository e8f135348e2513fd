"""For each job: the files that it reads, and the settings that it uses.

Snakemake reruns a job when either changes, so each lists no more than can change its result.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_json

from hexapla.augment.supplies import Demands
from hexapla.config.bibles import BibleSource
from hexapla.config.mixes import Mix
from hexapla.config.origin import Origin, Terms
from hexapla.config.project import Project
from hexapla.config.sources import (
    DictionarySource,
    OutsideSet,
    ParallelSource,
    TextSource,
    WordlistSource,
)
from hexapla.direction import Direction
from hexapla.layout import (
    DEV,
    TRAIN,
    BackTranslation,
    Condition,
    Layout,
    Sample,
    Segmenting,
    Training,
    grid,
    installed,
    scored_sets,
)
from hexapla.trainings import (
    augmented_directions,
    back_translations,
    mix_of,
    parallel_directions,
    parallel_pairs,
    parent_of,
    pivot_language,
    segmenting_of,
    trained_directions,
    training_of,
    with_prerequisites,
    word_by_word_samples,
)

_USED_AFTER_READING = {"weight", "train_only", "filter", "role"}


class Need(NamedTuple):
    files: list[str]
    settings: str

    @classmethod
    def of(cls, files: Iterable[Path], *settings: object) -> "Need":
        names = sorted(set(map(str, files)))
        plain = json.loads(to_json(settings), parse_float=_number)
        return cls(names, json.dumps([plain, names], sort_keys=True))


def _number(text: str) -> float:
    """A default of 0 becomes 0.0 once it is written in a config, and is the same setting."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _selection(mix: Mix) -> object:
    return mix.model_dump(include={"sources", "books", "fraction"})


class Needs:
    """A method a rule, taking the job's name as the rule's wildcard gives it."""

    def __init__(self, project: Project, wanted: Iterable[Condition]) -> None:
        self.project, self.layout = project, Layout.of(project)
        self.want(wanted)

    def want(self, conditions: Iterable[Condition]) -> None:
        self.trainings = with_prerequisites(self.project, conditions)

    def fetch(self, name: str) -> Need:
        return Need.of([], self.project.sources[name].model_dump(include=set(Origin.model_fields)))

    def extract(self, name: str) -> Need:
        source = self.project.sources[name]
        unused = {*Origin.model_fields, *Terms.model_fields, *_USED_AFTER_READING}
        spelling = [self.project.language(code).spelling for code in source.languages]
        return Need.of([self.layout.checksums(name)], source.model_dump(exclude=unused), spelling)

    def align(self) -> Need:
        return Need.of(self._extracted(BibleSource))

    def hold_out(self) -> Need:
        return Need.of(self._aligned_sources(), self._splitting())

    def split(self, name: str) -> Need:
        sources = self.project.sources_of(ParallelSource, *Direction.parse(name))
        filters = {name: source.filter for name, source in sources.items()}
        return Need.of([self.layout.held_out, *self._aligned_sources()], self._splitting(), filters)

    def supplies(self) -> Need:
        demands = Demands.of(self.project, self.trainings)
        files = [Path(file) for s in demands.samples for file in self.sample(str(s)).files]
        for pair in demands.examples | demands.words:
            files += self._dictionaries(pair)
        plain = {sample.data: self.project.mix(sample.data).plain for sample in demands.samples}
        return Need.of(files, *(sorted(demand) for demand in demands), plain)

    def augmented_trainings(self) -> list[str]:
        return sorted(str(training) for training in self.trainings if training.step)

    def before_training(self, name: str) -> list[str]:
        """What must be there first, though a change in it retrains nothing."""
        engine = self.project.recipe(Training.parse(name).condition.recipe).engine
        environments = {"sockeye", "sockeye" if engine == "fast" else engine}
        return sorted(map(str, [self.layout.supplied, *map(installed, environments)]))

    def segment(self, name: str) -> Need:
        pair, data, segmentation_name = Segmenting.parse(name)
        mix, segmentation = self.project.mix(data), self.project.segmentation(segmentation_name)
        pairs = parallel_pairs(mix, pair)
        files = [*map(self.layout.corpus, pairs), *map(self.layout.extracted, segmentation.bias)]
        languages = {code: self.project.language(code) for each in pairs for code in each}
        return Need.of(files, segmentation, languages, _selection(mix))

    def sample(self, name: str) -> Need:
        sample = Sample.parse(name)
        mix = self.project.mix(sample.data)
        corpora = map(self.layout.corpus, parallel_pairs(mix, sample.direction))
        text = self._extracted(TextSource, sample.direction.target)
        return Need.of([self.layout.held_out, *corpora, *text], _selection(mix))

    def back_translate(self, name: str) -> Need:
        translator, sample = BackTranslation.parse(name)
        return Need.of([self.layout.trained(translator), self.layout.sample(sample)])

    def mix(self, name: str) -> Need:
        project, layout, training = self.project, self.layout, Training.parse(name)
        mix, directions = mix_of(project, training), parallel_directions(project, training)
        augmented = augmented_directions(project, training)
        shards = back_translations(project, training)
        samples = word_by_word_samples(project, training) + [shard.sample for shard in shards]
        files = [layout.held_out, *map(layout.corpus, directions)]
        files += [*map(layout.back_translation, shards), *map(layout.sample, samples)]
        for direction in augmented:
            if mix.uses_dictionaries:
                files += self._dictionaries(direction)
            for kind in (TextSource, WordlistSource) if mix.glossary else ():
                files += self._extracted(kind, direction.target)
        weights = {
            name: source.weight
            for direction in directions
            for name, source in project.sources_of(ParallelSource, *direction).items()
        }
        settings = mix.model_dump(exclude={"directions", "augment", "rounds"})
        return Need.of(files, settings, directions, augmented, weights)

    def train(self, name: str) -> Need:
        project, layout, training = self.project, self.layout, Training.parse(name)
        files = [layout.training_text(training, TRAIN), layout.training_text(training, DEV)]
        if mix_of(project, training).glossary:
            files.append(layout.glossary(training))
        match parent_of(project, training):
            case Training() as parent:
                files.append(layout.trained(parent))
            case Path() as model:
                files.append(model / "params.best" if model.is_dir() else model)
            case None:
                files.append(layout.segmenter(segmenting_of(project, training)))
        return Need.of(
            files, project.recipe(training.condition.recipe).model_dump(exclude={"beam"})
        )

    def model(self, name: str) -> Need:
        condition = Condition.parse(name)
        training = training_of(self.project, condition)
        files = [self.layout.trained(training), self.layout.training_notes(training)]
        return Need.of(files, self.project.recipe(condition.recipe).beam)

    def translate(self, name: str) -> Need:
        condition = Condition.parse(name)
        files = [self.layout.model(condition), self.layout.corpus(condition.direction)]
        return Need.of(files, pivot_language(self.project, condition))

    def score(self, name: str) -> Need:
        condition = Condition.parse(name)
        trained = trained_directions(self.project, training_of(self.project, condition))
        files = [self.layout.model(condition), self.layout.translations(condition)]
        files += map(self.layout.corpus, [condition.direction, *trained])
        mix = self.project.mix(condition.data)
        return Need.of(files, scored_sets(self.project, condition.direction), _selection(mix))

    def report(self) -> Need:
        files = [*map(self.layout.scores, grid(self.project))]
        files += map(self.layout.extracted, self.project.sources)
        return Need.of(files, self.project.model_dump(exclude={"experiments", "drafts", "compute"}))

    def _extracted(self, kind: type, *languages: str) -> list[Path]:
        return [self.layout.extracted(name) for name in self.project.sources_of(kind, *languages)]

    def _dictionaries(self, pair: Direction) -> list[Path]:
        return [self.layout.held_out, *self._extracted(DictionarySource, *pair)]

    def _aligned_sources(self) -> list[Path]:
        bibles = [self.layout.aligned_bibles] if self.project.sources_of(BibleSource) else []
        return [*bibles, *self._extracted(ParallelSource), *self._extracted(OutsideSet)]

    def _splitting(self) -> object:
        roles = {
            name: source.model_dump(include={"language", "languages", "train_only", "role"})
            for kind in (BibleSource, ParallelSource, OutsideSet)
            for name, source in self.project.sources_of(kind).items()
        }
        return self.project.split, roles
