"""The training loop: updates, checks on the dev set, and checkpoints."""

import logging
import math
import signal
import tempfile
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from torch import Tensor

from hexapla.errors import HexaplaError, error_in
from hexapla.train.corpus import Draw
from hexapla.train.fast.batches import Candidates
from hexapla.train.fast.checkpoints import Checkpoints, deferring_sigterm, writing
from hexapla.train.fast.network import write_model
from hexapla.train.fast.progress import Display, Progress, duration
from hexapla.train.fast.schedule import dials
from hexapla.train.fast.setup import Epoch, Setup
from hexapla.train.hardware import Hardware
from hexapla.train.job import Outcome, TrainingJob

# A run has diverged if its loss is this many times that of blind guessing: ever, or once settled.
_WILD_LOSS, _SETTLED_LOSS, _SETTLING_UPDATES = 10, 1.5, 500

log = logging.getLogger(__name__)


class Training:
    def __init__(self, job: TrainingJob, hardware: Hardware, checkpoints: Path) -> None:
        self._clock = time.monotonic()
        self._setup = setup = Setup(job, hardware)
        self._recipe, self._corpus = setup.recipe, setup.corpus
        self._checkpoints = Checkpoints(checkpoints, job)
        saved = self._checkpoints.load()
        self._progress = Progress(**saved["progress"]) if saved else Progress(setup.total_updates())
        if not (self._progress.total or self._corpus.dev):
            raise error_in(job.dev, "the dev set is empty, so patience can never end the training.")
        self._learner, frequencies = setup.learner(self._progress.total)
        self._candidates = Candidates(frequencies, self._recipe.sampled_softmax)
        self._dev = setup.dev_batches(frequencies)
        self._best: Tensor | None = saved["best"] if saved else None
        if saved:
            self._learner.restore(saved["learner"])
        elif self._recipe.minutes:
            self._save()

    def run(self, model: Path) -> Outcome:
        progress, corpus, hardware = self._progress, self._corpus, self._setup.hardware
        self._announce()
        display = Display(progress, self._totals())
        with deferring_sigterm() as terminated:
            while not self._is_finished():
                self._update()
                if self._is_check_due():
                    self._check()
                if display.due:
                    display.show(self._totals())
                if terminated.is_set():
                    self._save()
                    log.warning("Stopped at update %d, with a checkpoint.", progress.update)
                    raise SystemExit(128 + signal.SIGTERM)
                if self._checkpoints.due:
                    self._save()
        self._save()
        self._write(self._kept_weights(), model)
        log.info("Trained for %s updates in %s.", f"{progress.update:,}", duration(self._seconds()))
        return Outcome(
            seconds=self._seconds(),
            updates=progress.update,
            pairs=corpus.size,
            left_out=corpus.left_out,
            hardware=str(hardware),
            curve=progress.curve,
        )

    def _announce(self) -> None:
        corpus, weights = self._corpus, len(self._learner.result)
        log.info(f"Training {weights:,} weights on {corpus.size:,} pairs ({self._setup.hardware}).")
        if corpus.left_out:
            log.info(f"Left out {corpus.left_out:,} pairs over {self._recipe.max_tokens} pieces.")
        if self._progress.update:
            log.info(f"Resuming after update {self._progress.update:,}.")

    def _is_finished(self) -> bool:
        progress = self._progress
        out_of_patience = progress.checks_without_gain == self._recipe.patience
        return progress.update == progress.total or out_of_patience

    def _kept_weights(self) -> Tensor:
        ran_its_course = self._progress.update == self._progress.total
        if self._best is None or (self._recipe.keep == "last" and ran_its_course):
            return self._learner.result
        return self._best

    def _update(self) -> None:
        progress = self._progress
        real_from = self._setup.real_from(progress.total)
        so_far = Epoch(progress.epoch, real_only=progress.update > real_from)
        if progress.update == real_from or progress.batch == len(self._setup.epoch(so_far)):
            progress.epoch, progress.batch = progress.epoch + 1, 0
        batches = self._setup.epoch(Epoch(progress.epoch, progress.update >= real_from))
        random = self._corpus.random(Draw.UPDATE, progress.update)
        batch = self._candidates.batch(batches[progress.batch], random)
        settings = dials(self._recipe, progress.update + 1, progress.total, progress.plateaus)
        self._learner.update(batch, settings, int(random.integers(2**63)))
        progress.update, progress.batch = progress.update + 1, progress.batch + 1

    def _is_check_due(self) -> bool:
        update, total = self._progress.update, self._progress.total
        spacing = self._recipe.checkpoint_updates or math.ceil((total or 0) / self._recipe.checks)
        return update % spacing == 0 or update == total

    def _check(self) -> None:
        progress, totals = self._progress, self._totals()
        loss, tokens = (
            new - old for new, old in zip(totals, progress.totals_at_check, strict=True)
        )
        progress.totals_at_check = (totals[0], totals[1])
        point = {"update": progress.update, "seconds": self._seconds(), "train_loss": loss / tokens}
        progress.curve.append(point)
        settled = progress.update >= _SETTLING_UPDATES and len(progress.curve) > 1
        self._require_sane(point["train_loss"], _SETTLED_LOSS if settled else _WILD_LOSS)
        if not self._dev:
            return
        point["dev_loss"] = self._learner.held_out_loss(self._dev)
        self._require_sane(point["dev_loss"])
        line = f"update {progress.update:,}: dev loss {point['dev_loss']:.3f}"
        if self._recipe.check_by == "chrf":
            point["dev_chrf"] = self._dev_chrf()
            line += f", dev chrF {point['dev_chrf']:.1f}"
        log.info(line)
        self._judge(point.get("dev_chrf", -point["dev_loss"]))

    def _judge(self, score: float) -> None:
        progress = self._progress
        if progress.best_score is None or score > progress.best_score:
            progress.best_score, progress.checks_without_gain = score, 0
            self._best = self._learner.result.to("cpu", copy=True)
        else:
            progress.checks_without_gain += 1
            progress.plateaus += progress.checks_without_gain % self._recipe.plateau_checks == 0

    def _dev_chrf(self) -> float:
        from hexapla.train.fast.dev_chrf import dev_chrf

        with tempfile.TemporaryDirectory() as scratch:
            self._write(self._learner.result, Path(scratch))
            return dev_chrf(Path(scratch), self._corpus)

    def _totals(self) -> list[float]:
        """Waits for the device, so it is asked only now and then."""
        loss, tokens = totals = self._learner.totals.tolist()
        self._require_sane(loss / max(tokens, 1))
        return totals

    def _require_sane(self, loss: float, limit: float = _WILD_LOSS) -> None:
        if not loss < limit * math.log(len(self._corpus.vocabularies.target)):
            raise HexaplaError(
                f"Training diverged: the loss is {loss:.1f} at update {self._progress.update}. "
                f"Lower the recipe's learning_rate ({self._recipe.learning_rate:g}), or lengthen "
                "its warmup."
            )

    def _seconds(self) -> float:
        """Summed over all the processes that have worked on this job."""
        now = time.monotonic()
        self._progress.seconds += now - self._clock
        self._clock = now
        return self._progress.seconds

    def _save(self) -> None:
        self._totals()
        self._seconds()
        state: dict[str, Any] = {"learner": self._learner.state, "best": self._best}
        self._checkpoints.save(state | {"progress": asdict(self._progress)})

    def _write(self, weights: Tensor, folder: Path) -> None:
        learner = self._learner
        named = learner.weights.by_name(weights.cpu())
        with writing(folder):
            write_model(learner.model.config, named, self._corpus.vocabularies, folder)
