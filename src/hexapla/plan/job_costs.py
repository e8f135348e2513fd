"""Finds the recipe and the text of each job, and so its forecast."""

from collections.abc import Collection

from hexapla.config.project import Project
from hexapla.config.recipes import BIBLE_WORDS, Recipe
from hexapla.direction import Direction
from hexapla.draft.requests import candidates, draft_direction
from hexapla.layout import (
    SPLIT_SETS,
    TRAIN,
    BackTranslation,
    Condition,
    Layout,
    Training,
    scored_sets,
)
from hexapla.plan import costs
from hexapla.plan.graph import Graph, Job
from hexapla.plan.threads import Work
from hexapla.trainings import augmented_directions, mix_of, parallel_directions, training_of

TRAINING_RULES = ("train", "final_model")
DECODING_RULES = ("translate", "back_translate", "draft")


def final_growth(project: Project, layout: Layout, training: Training) -> float:
    """How many times this training's text a final model has: it gains all that the split holds."""
    trained = whole = 0.0
    for way in parallel_directions(project, training):
        held_out = [name for name in scored_sets(project, way) if name in SPLIT_SETS]
        files = [str(layout.sentences(way, name, way.target)) for name in (TRAIN, *held_out)]
        trained += costs.megabytes_in(files[:1])
        whole += costs.megabytes_in(files)
    return whole / trained / mix_of(project, training).fraction if trained else 1


class JobCosts:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._project, self._layout = graph, graph.project, graph.layout

    def training(self, job: Job) -> Training:
        """The job's model. For a draft, whose model is yet to be chosen, the slowest candidate."""
        project, name = self._project, str(job.name)
        match job.rule:
            case "train":
                return Training.parse(name)
            case "back_translate":
                return BackTranslation.parse(name).translator
            case "translate":
                return training_of(project, Condition.parse(name))
        way = draft_direction(project, name) if job.rule == "draft" else Direction.parse(name)
        slowest = max(
            candidates(project, way),
            key=lambda each: costs.training_minutes(project.recipe(each.recipe), BIBLE_WORDS),
        )
        return training_of(project, slowest)

    def recipe(self, job: Job) -> Recipe:
        return self._project.recipe(self.training(job).condition.recipe)

    def work(self, job: Job, due: Collection[Job]) -> Work:
        """Each corpus is taken for a Bible: the plan is made before the text is read."""
        project, training = self._project, self.training(job)
        mix = mix_of(project, training)
        added = (mix.word_by_word + mix.back_translation) * len(
            augmented_directions(project, training)
        )
        bibles = (len(parallel_directions(project, training)) + added) * mix.fraction
        before = self._graph.leading_to(job)[:-1]
        return Work(
            self.recipe(job),
            costs.training_minutes(self.recipe(job), round(bibles * BIBLE_WORDS)),
            [str(each.name) for each in before if each.rule == "train" and each in due],
        )

    def cost(self, job: Job, threads: int, on_gpu: bool) -> costs.Cost:
        if job.rule == "extract":
            checksums = self._layout.checksums(str(job.name))
            return costs.short_job_cost(costs.source_megabytes(checksums))
        if job.rule in TRAINING_RULES:
            training = self.training(job)
            size = costs.megabytes_in([str(self._layout.training_text(training, TRAIN))])
            if job.rule == "final_model":
                size *= final_growth(self._project, self._layout, training)
            return costs.training_cost(self.recipe(job), size, threads, on_gpu)
        if job.rule in DECODING_RULES:
            size = costs.megabytes_in(self._text_to_translate(job))
            return costs.decoding_cost(self.recipe(job), size, threads, on_gpu)
        return costs.short_job_cost(costs.megabytes_in(self._graph.need(job).files))

    def _text_to_translate(self, job: Job) -> list[str]:
        project, layout, name = self._project, self._layout, str(job.name)
        if job.rule == "back_translate":
            return [str(layout.sample(BackTranslation.parse(name).sample))]
        if job.rule == "draft":
            return [str(layout.extracted(project.drafts[name].source))]
        way = Condition.parse(name).direction
        return [str(layout.sentences(way, each, way.source)) for each in scored_sets(project, way)]
