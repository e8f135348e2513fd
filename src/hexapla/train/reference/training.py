"""Runs `sockeye-train` to its end, resuming where it can, and follows its progress."""

import logging
import math
import re
import shutil
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

from hexapla.errors import HexaplaError, error_in
from hexapla.files import read_json, write_json
from hexapla.train.job import INTERVAL_SECONDS
from hexapla.train.reference.arguments import Options, command_line
from hexapla.train.reference.tool import LOG, Tool

logger = logging.getLogger(__name__)

OUTPUT = "sockeye"
_PROGRESS = "progress.json"
_CHECKPOINT = re.compile(r"Checkpoint \[(\d+)\]\tUpdates=(\d+) Epoch=\d+ Samples=(\d+)")
_PERPLEXITY = re.compile(r"Checkpoint \[\d+\]\t(Train|Validation)-ppl=(\S+)")
_LOSSES = {"Train": "train_loss", "Validation": "dev_loss"}
_PERPLEXITY_OVERFLOW = "OverflowError: math range error"
_SPEED = re.compile(r"E=(\d+) B=(\d+)\ts/sec=(\S+)")
_FINISHED = re.compile(r"Training finished.* Best checkpoint: (\d+)")
# After one of these, and until it has loaded its state, a failure means that it cannot resume.
_RESUMING = re.compile(r"Found partial training|Mismatch in arguments|Refusing to overwrite")


@dataclass
class Progress:
    """What Sockeye has printed so far. Its own `metrics` file has each time one checkpoint late."""

    curve: list[dict[str, float]] = field(default_factory=list)
    best: int | None = None
    """The number of the best checkpoint, once the training has finished."""


class _CannotResumeError(HexaplaError):
    pass


def run_training(tool: Tool, options: Options, folder: Path) -> Progress:
    """Trains into `folder / OUTPUT`. The paths in `options` are relative to `folder`."""
    saved = folder / _PROGRESS
    progress = Progress(**read_json(saved)) if saved.exists() else Progress()
    if progress.best is not None:
        return progress
    try:
        return _follow(tool, options, folder, progress)
    except _CannotResumeError:
        logger.warning("Sockeye cannot resume from its checkpoint, so it starts afresh.")
        _forget(folder)
        return _follow(tool, options, folder, Progress())


def _follow(tool: Tool, options: Options, folder: Path, progress: Progress) -> Progress:
    start = time.monotonic() - (progress.curve[-1]["seconds"] if progress.curve else 0)
    arguments = command_line(options | {"output": OUTPUT, "no-logfile": True})
    resuming = gave_up = False
    shown = time.monotonic()
    try:
        for line in tool.run("sockeye.train", arguments, folder):
            if _RESUMING.search(line):
                resuming = True
            elif "Training State:" in line:
                resuming = False
                logger.info("Resuming from Sockeye's last checkpoint.")
            elif found := _CHECKPOINT.search(line):
                number, update, pairs = map(int, found.groups())
                progress.curve[number - 1 :] = [{"update": update, "pairs": pairs}]
            elif found := _PERPLEXITY.search(line):
                point = progress.curve[-1]
                point[_LOSSES[found[1]]] = math.log(float(found[2]))
                point["seconds"] = time.monotonic() - start
                if "dev_loss" in point:
                    write_json(folder / _PROGRESS, asdict(progress))
                    logger.info(f"update {point['update']:,}: dev loss {point['dev_loss']:.3f}")
            elif (found := _SPEED.search(line)) and time.monotonic() > shown + INTERVAL_SECONDS:
                shown = time.monotonic()
                logger.info(
                    f"update {int(found[2]):,}, epoch {int(found[1]) + 1}: {found[3]} pairs/s"
                )
            elif "Model optimization diverged" in line:
                gave_up = True
            elif found := _FINISHED.search(line):
                progress.best = int(found[1])
    except HexaplaError as error:
        if resuming:
            raise _CannotResumeError(str(error)) from None
        if _PERPLEXITY_OVERFLOW not in str(error):
            raise
        raise _diverged(folder) from None
    # Sockeye gives up on a model that does worse than chance, and yet reports success.
    last = progress.curve[-1]
    if gave_up and not (last["update"] == options["max-updates"] and last["dev_loss"] < math.inf):
        raise _diverged(folder)
    write_json(folder / _PROGRESS, asdict(progress))
    return progress


def _forget(folder: Path) -> None:
    (folder / _PROGRESS).unlink(missing_ok=True)
    shutil.rmtree(folder / OUTPUT)


def _diverged(folder: Path) -> HexaplaError:
    """Also drops the checkpoints, which a later attempt must not carry on from."""
    _forget(folder)
    return error_in(
        folder / LOG,
        "Sockeye gave up, for the model did worse than chance. Lower the recipe's learning_rate "
        "or, if the first check came before it could learn anything, raise checkpoint_updates.",
    )
