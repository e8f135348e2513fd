"""What each job asks for: threads, memory, time, and perhaps a GPU."""

import math
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any

from hexapla.draft.requests import draft_direction
from hexapla.files import read_json, write_json
from hexapla.jobs.gpus import has_usable_gpu, visible_gpus
from hexapla.plan.costs import Cost
from hexapla.plan.graph import Graph, Job
from hexapla.plan.job_costs import DECODING_RULES, TRAINING_RULES, JobCosts
from hexapla.plan.threads import split_cores, useful_threads

_MOST_CLUSTER_THREADS, _CLUSTER_GPU_THREADS = 8, 2
# A first attempt asks for twice the forecast, and time to start. Each retry asks for more.
_STARTING_MINUTES, _MORE_TIME, _MORE_MEMORY = 10, 2, 1.5


class Resources:
    """Gives each rule its `threads` and `resources`, as functions of the rule's wildcards."""

    def __init__(self, workflow: Any, graph: Graph) -> None:
        self._workflow, self._graph, self._costs = workflow, graph, JobCosts(graph)
        self._project, self._layout = graph.project, graph.layout
        self._compute = graph.project.compute
        self._planned: dict[str, int] = {}
        self._turns: dict[str, int] = {}
        self._due: Collection[Job] = ()
        defaults = workflow.resource_settings.default_resources or {}
        device = "gpu" if "gpu_profile" in defaults else self._compute.device
        self._uses_gpus = device == "gpu" or (device == "auto" and has_usable_gpu())
        if self._uses_gpus and workflow.is_main_process:
            # With no GPU one job still starts, and says what is wrong.
            shares = len(visible_gpus()) * self._compute.jobs_per_gpu
            workflow.register_resource("local_gpu", max(1, shares))

    def threads(self, rule: str) -> Callable[[Any], int]:
        return lambda wildcards: self._threads(Job(rule, *wildcards))

    def priority(self, wildcards: Any) -> int:
        """Short jobs go first. Trainings follow in the order that their threads were chosen for."""
        return -self._turns.get(wildcards.training, 0)

    def of(self, rule: str) -> dict[str, Any]:
        def mem_mb(wildcards: Any, threads: int, attempt: int) -> int:
            megabytes = self._cost(Job(rule, *wildcards), threads).megabytes
            return math.ceil(megabytes * _MORE_MEMORY ** (attempt - 1))

        def runtime(wildcards: Any, threads: int, attempt: int) -> int:
            forecast = self._cost(Job(rule, *wildcards), threads).minutes
            minutes = _STARTING_MINUTES + forecast * _MORE_TIME
            return min(math.ceil(minutes * _MORE_TIME ** (attempt - 1)), compute.longest_minutes)

        def for_gpu(value: object, cluster: bool) -> Callable[[Any], object]:
            return lambda w: (
                value if self._on_cluster == cluster and self._on_gpu(Job(rule, *w)) else None
            )

        compute = self._compute
        asked: dict[str, Any] = {"mem_mb": mem_mb, "runtime": runtime}
        if rule in TRAINING_RULES + DECODING_RULES:
            asked |= {
                "local_gpu": for_gpu(1, cluster=False),
                "gpu": for_gpu(1, cluster=True),
                "gpu_model": compute.gpu_type and for_gpu(compute.gpu_type, cluster=True),
                "slurm_account": compute.account,
                "slurm_partition": compute.partition,
            }
        return {name: value for name, value in asked.items() if value}

    def further_jobs(self, job: Job, threads: int) -> int:
        """How often a job may run into the longest wall time, if it is thrice its forecast."""
        return int(3 * self._cost(job, threads).minutes // self._compute.longest_minutes)

    def plan(self, due: Collection[Job]) -> None:
        """Shares the cores among the jobs that are due.

        Threads decide a model's last bits, so a run that carries on another keeps its plan.
        """
        self._due = due
        if self._on_cluster or self._uses_gpus:
            return
        jobs = [job for job in self._graph.leading_to(*due) if job.rule == "train" and job in due]
        cores, path = self._workflow.cores, self._layout.thread_plan
        recipes = {str(job.name): self._costs.recipe(job).model_dump_json() for job in jobs}
        kept: dict[str, Any] = read_json(path) if path.exists() else {}
        if kept.get("cores") != cores or not recipes.items() <= kept["recipes"].items():
            threads = split_cores(
                {str(job.name): self._costs.work(job, due) for job in jobs}, cores
            )
            kept = {"cores": cores, "recipes": recipes, "threads": threads}
            write_json(path, kept)
        self._planned = kept["threads"]
        self._turns = {name: turn for turn, name in enumerate(self._planned, 1)}

    @cached_property
    def _on_cluster(self) -> bool:
        """Snakemake knows its executor only once it has read the Snakefile."""
        workflow = self._workflow
        return bool(workflow.nodes if workflow.dryrun else workflow.non_local_exec) or (
            workflow.remote_exec
        )

    def _on_gpu(self, job: Job) -> bool:
        if job.rule in TRAINING_RULES and self._costs.recipe(job).engine == "sockeye-mxnet":
            return False
        return self._uses_gpus or (self._on_cluster and self._compute.device == "auto")

    def _threads(self, job: Job) -> int:
        if self._on_gpu(job):
            return _CLUSTER_GPU_THREADS if self._on_cluster else 1
        if self._on_cluster:
            return useful_threads(self._costs.recipe(job), _MOST_CLUSTER_THREADS)
        # Decoding takes over the cores that its training leaves.
        if job.rule not in ("final_model", "draft") and (
            planned := self._planned.get(str(self._costs.training(job)))
        ):
            return planned
        alike = sum(other.rule == job.rule for other in self._due)
        if job.rule == "final_model":
            alike = len({draft_direction(self._project, name) for name in self._project.drafts})
        share = max(1, (self._workflow.resource_settings.cores or 1) // max(1, alike))
        return useful_threads(self._costs.recipe(job), share)

    def _cost(self, job: Job, threads: int) -> Cost:
        return self._costs.cost(job, threads, self._on_gpu(job))
