"""The engine's entry point."""

from pathlib import Path

from hexapla.train.hardware import claim_hardware
from hexapla.train.job import Machine, Outcome, TrainingJob
from hexapla.train.sockeye_install import use_sockeye


def train(job: TrainingJob, machine: Machine, checkpoints: Path, model: Path) -> Outcome:
    """Trains into the Sockeye folder `model`, from the job's checkpoint if it has one."""
    hardware = claim_hardware(machine)
    use_sockeye(machine.environments)
    from hexapla.train.fast.loop import Training  # Imports Sockeye.

    return Training(job, hardware, checkpoints).run(model)
