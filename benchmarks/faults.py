"""Kills real runs of a toy project at random moments, and checks that no result changes.

    python -m benchmarks.faults [--kills 20] [--kills-per-run 1] [--small-disk FOLDER]

`--small-disk` is an empty file system of under 1 GB, such as a tmpfs, which a run finds full.
"""

import argparse
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from hexapla.files import file_sha256
from hexapla.layout import ENVIRONMENTS
from hexapla.train.sockeye_install import install_sockeye
from tests.support.projects import ROOT, toy_layout, toy_project

VICTIMS = ("the job", "Snakemake", "all")
_POLL_SECONDS = 0.05
_LARGEST_SMALL_DISK = 1e9


class Fault(NamedTuple):
    """Strikes once a job of this rule has used so much CPU time, or has ended."""

    rule: str
    seconds: float
    victim: str
    signal: signal.Signals

    def __str__(self) -> str:
        return f"{self.signal.name} to {self.victim}, {self.seconds:.2f} s into {self.rule}"


class Run:
    def __init__(self, folder: Path, options: Sequence[str] = ()) -> None:
        self._output = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = psutil.Popen(
            [Path(sys.executable).with_name("hexapla"), "run", "--cores", "1", *options],
            cwd=folder,
            env=os.environ | {"HEXAPLA_CHECKPOINT_SECONDS": "0.2"},
            stdout=self._output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def jobs(self) -> Iterator[tuple[str, float, psutil.Process]]:
        """Over and over until the run ends: a running job's rule, CPU seconds and process."""
        while self.process.poll() is None:
            with suppress(psutil.Error):
                for child in self.process.children(recursive=True):
                    command = child.cmdline()
                    if len(command) == 2 and command[1].endswith(".py"):
                        yield command[1].split(".")[-2], sum(child.cpu_times()[:2]), child
            time.sleep(_POLL_SECONDS)

    def wait_for(self, rule: str, seconds: float) -> psutil.Process | None:
        began = False
        for name, used, job in self.jobs():
            began |= name == rule
            if began and (name != rule or used >= seconds):
                return job
        return None

    def end(self) -> tuple[int, str]:
        status = self.process.wait()
        with self._output:
            self._output.seek(0)
            return status, self._output.read()

    def finish(self) -> str:
        status, printed = self.end()
        if status:
            raise AssertionError(f"The run did not finish:\n{printed}")
        return printed


def draw_faults(durations: Mapping[str, float], count: int, seed: int) -> list[Fault]:
    """Evenly over the run's CPU time, going round the signals and victims."""
    generator = random.Random(seed)
    rules = generator.choices(list(durations), list(durations.values()), k=count)
    signals = (signal.SIGKILL, signal.SIGTERM)
    return [
        Fault(rule, generator.uniform(0, durations[rule]), VICTIMS[n % 3], signals[n % 2])
        for n, rule in enumerate(rules)
    ]


def strike(folder: Path, fault: Fault, options: Sequence[str] = ()) -> bool:
    """Whether the fault met a running job. Jobs that outlive Snakemake are left running."""
    run = Run(folder, options)
    job = run.wait_for(fault.rule, fault.seconds)
    victims: dict[str, Callable[[int], None]] = {
        "the job": lambda number: job.send_signal(number),
        "Snakemake": run.process.send_signal,
        "all": lambda number: os.killpg(run.process.pid, number),
    }
    if job:
        with suppress(psutil.NoSuchProcess):
            victims[fault.victim](fault.signal)
    return run.end()[0] != 0 and job is not None


def outcome(folder: Path) -> dict[str, object]:
    """Every condition's weights, translations and scores, without the timings."""
    found: dict[str, object] = {}
    for scores in toy_layout(folder).root.rglob("scores.json"):
        files = [*scores.parent.glob("translations/*.txt"), scores.parent / "model/params.best"]
        found |= {str(file.relative_to(folder)): file_sha256(file) for file in files}
        found[str(scores.relative_to(folder))] = json.loads(scores.read_text())["sets"]
    return found


def fill_the_disk(folder: Path, seconds: float) -> str:
    """Takes all free space during the training, and gives it back once the run has failed."""
    run, ballast = Run(folder), folder / "ballast"
    run.wait_for("train", seconds)
    with suppress(OSError), ballast.open("wb", buffering=0) as file:
        while file.write(bytes(1 << 20)):
            pass
    status, printed = run.end()
    ballast.unlink()
    if not status or "No space left on device" not in printed:
        raise AssertionError(f"The run did not name the full disk:\n{printed}")
    return printed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--kills-per-run", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--small-disk", type=Path)
    asked = parser.parse_args()
    if asked.small_disk and shutil.disk_usage(asked.small_disk).total > _LARGEST_SMALL_DISK:
        parser.error(f"{asked.small_disk} is on a disk too large to fill.")
    install_sockeye(ROOT / "envs" / "sockeye.txt", ROOT / ENVIRONMENTS)

    def project(folder: Path) -> Path:
        toy_project(folder, ROOT / ENVIRONMENTS)
        return folder

    def check(folder: Path) -> None:
        Run(folder).finish()
        if outcome(folder) != expected:
            raise AssertionError("The results differ from those of the undisturbed run.")
        print("  The same command finished, with the same weights and scores.", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        undisturbed = Run(project(Path(scratch) / "undisturbed"))
        durations = {rule: seconds for rule, seconds, _ in undisturbed.jobs()}
        undisturbed.finish()
        expected, order = outcome(Path(scratch) / "undisturbed"), list(durations)
        if asked.small_disk:
            with tempfile.TemporaryDirectory(dir=asked.small_disk) as small:
                printed = fill_the_disk(project(Path(small)), durations["train"] * 0.7)
                print(f"On a full disk, the run ended with:\n{printed[-600:]}")
                check(Path(small))
        faults, struck = iter(draw_faults(durations, 10 * asked.kills, asked.seed)), 0
        while struck < asked.kills:
            folder = project(Path(tempfile.mkdtemp(dir=scratch)))
            batch = [next(faults) for _ in range(min(asked.kills_per_run, asked.kills - struck))]
            for fault in sorted(batch, key=lambda each: (order.index(each.rule), each.seconds)):
                if strike(folder, fault):
                    struck += 1
                    print(f"{struck:2}. {fault}", flush=True)
            check(folder)


if __name__ == "__main__":
    main()
