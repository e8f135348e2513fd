"""The entry point of both reference engines."""

import logging
import shutil
from dataclasses import replace
from pathlib import Path

import torch

from hexapla.config.engines import check_engine
from hexapla.config.recipes import Recipe
from hexapla.errors import error_in
from hexapla.train.corpus import Corpus
from hexapla.train.hardware import Hardware, claim_hardware
from hexapla.train.job import Machine, Outcome, TrainingJob
from hexapla.train.reference.arguments import Options, recipe_options
from hexapla.train.reference.inputs import dev_pairs, training_pairs, write_inputs
from hexapla.train.reference.mxnet_conversion import convert_mxnet_model, save_for_mxnet
from hexapla.train.reference.parent import starting_weights
from hexapla.train.reference.plan import plan_training
from hexapla.train.reference.tool import LOG, Tool
from hexapla.train.reference.training import OUTPUT, run_training
from hexapla.train.sockeye_install import use_sockeye

logger = logging.getLogger(__name__)


def train(job: TrainingJob, machine: Machine, checkpoints: Path, model: Path) -> Outcome:
    """Trains into the Sockeye 3 folder `model`, from Sockeye's checkpoint if the job has one."""
    check_engine(job.recipe)
    tool = Tool.of(job.recipe.engine, machine)
    recipe = _shaped_recipe(job, machine)
    hardware = _hardware(recipe, machine)
    corpus = Corpus(job, recipe.tie_embeddings)
    pairs, dev = training_pairs(corpus), dev_pairs(corpus)
    if not pairs:
        raise error_in(job.train, "there is no pair to train on: each has an empty side.")
    plan = plan_training(recipe, pairs, corpus.words)
    if not dev:
        if not plan.updates:
            raise error_in(job.dev, "the dev set is empty, so patience can never end the training.")
        # Sockeye insists on a dev set. Its stand-in must decide nothing.
        recipe = recipe.model_copy(update={"patience": None, "plateau_checks": plan.updates + 1})

    seed = job.seed % 2**31
    options = recipe_options(recipe, plan)
    options |= write_inputs(recipe, pairs, dev or pairs[:1], corpus.vocabularies, checkpoints)
    options |= {"seed": seed, "use-cpu": not hardware.is_gpu, "keep-last-params": 2}
    # Its BLEU at each checkpoint is on subwords, and costs time.
    options["decode-and-evaluate"] = 0
    if job.parent:
        weights = starting_weights(job.parent, corpus.vocabularies, seed)
        options |= _start_from(recipe, tool, weights, checkpoints / "parent.params")

    logger.info(f"Training with {recipe.engine} on {len(pairs):,} pairs ({hardware}).")
    logger.info(f"Sockeye's own log is {checkpoints / LOG}")
    if corpus.left_out:
        logger.info(f"Left out {corpus.left_out:,} pairs over {recipe.max_tokens} pieces.")
    progress = run_training(tool, options, checkpoints)

    chosen = progress.best if dev else len(progress.curve)
    model.mkdir(parents=True, exist_ok=True)
    _write_model(recipe, tool, checkpoints / OUTPUT / f"params.{chosen:05d}", model)
    corpus.vocabularies.write(model)
    curve = [{k: v for k, v in p.items() if dev or k != "dev_loss"} for p in progress.curve]
    return Outcome(
        seconds=curve[-1]["seconds"],
        updates=int(curve[-1]["update"]),
        pairs=len(pairs),
        left_out=corpus.left_out,
        hardware=str(hardware),
        curve=curve,
    )


def _shaped_recipe(job: TrainingJob, machine: Machine) -> Recipe:
    if not job.parent:
        return job.recipe
    use_sockeye(machine.environments)
    from hexapla.train.parent_shape import with_parents_shape  # Imports Sockeye.

    return with_parents_shape(job.recipe, job.parent)


def _hardware(recipe: Recipe, machine: Machine) -> Hardware:
    if recipe.engine == "sockeye-mxnet":
        # The pinned MXNet is a CPU build.
        machine = replace(machine, device="cpu")
    return replace(claim_hardware(machine), dtype=torch.float32)


def _start_from(
    recipe: Recipe, tool: Tool, weights: dict[str, torch.Tensor], path: Path
) -> Options:
    if recipe.engine == "sockeye-mxnet":
        save_for_mxnet(tool, weights, path)
    else:
        torch.save(weights, path)
    return {"params": path.name, "allow-missing-params": True}


def _write_model(recipe: Recipe, tool: Tool, parameters: Path, model: Path) -> None:
    if recipe.engine == "sockeye-mxnet":
        convert_mxnet_model(tool, parameters, model)
        return
    shutil.copyfile(parameters, model / "params.best")
    for name in ("config", "version"):
        shutil.copyfile(parameters.with_name(name), model / name)
