"""Where a project's jobs run. None of it reruns a job."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt, StringConstraints

from hexapla.config.fields import Settings

SlurmName = Annotated[str, StringConstraints(pattern=r"^[\w.,@+-]+$")]


class Compute(Settings):
    device: Literal["auto", "cpu", "gpu"] = "auto"
    """What trains and translates. `auto` takes this machine's GPUs if it has any, and asks a
    cluster for them. The profile `gpu` always means `gpu`."""
    jobs_per_gpu: PositiveInt = 1
    """How many jobs share each GPU of a workstation."""
    account: SlurmName | None = None
    """The Slurm account to charge."""
    partition: SlurmName | None = None
    """The Slurm partition for training and translating."""
    gpu_type: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.]+$")] | None = None
    """The kind of GPU to ask Slurm for, such as `a100`."""
    longest_minutes: int = Field(24 * 60, ge=5)
    """The longest wall time to ask Slurm for. A longer training carries on in a new job."""
