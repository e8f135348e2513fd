"""One installed version of Sockeye, run as a subprocess."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hexapla.config.recipes import Engine
from hexapla.errors import error_in
from hexapla.train.job import Machine
from hexapla.train.reference.mxnet_install import mxnet_python
from hexapla.train.sockeye_install import sockeye_folder

STANDALONE = Path(__file__).with_name("standalone")
LOG = "sockeye.log"
_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MXNET_OMP_MAX_THREADS",
)


@dataclass(frozen=True)
class Tool:
    python: Path
    environment: dict[str, str]

    @classmethod
    def of(cls, engine: Engine, machine: Machine) -> "Tool":
        environment = {**os.environ, **dict.fromkeys(_THREAD_VARIABLES, str(machine.threads))}
        environment["PYTHONUTF8"] = "1"
        if engine == "sockeye":
            installed = sockeye_folder(machine.environments).resolve()
            paths = filter(None, [str(installed), os.environ.get("PYTHONPATH")])
            python = Path(os.environ.get("HEXAPLA_SOCKEYE_PYTHON", sys.executable)).absolute()
            tool = cls(python, environment | {"PYTHONPATH": os.pathsep.join(paths)})
        else:
            installed = mxnet_python(machine.environments)
            # The packages of our own Python must not reach Python 3.9.
            apart = {"PYTHONPATH": "", "PYTHONHOME": "", "PYTHONNOUSERSITE": "1"}
            tool = cls(installed, environment | apart)
        if not installed.exists():
            raise error_in(installed, f"engine: {engine} is not installed. The workflow does that.")
        if not tool.python.is_file():
            raise error_in(tool.python, "HEXAPLA_SOCKEYE_PYTHON must be the path of a Python.")
        return tool

    def run(self, module: str, arguments: Sequence[str], folder: Path) -> Iterator[str]:
        """Runs a module in `folder`, giving each line of its output and adding it to the log."""
        command = [str(self.python), str(STANDALONE / "tethered.py"), module, *arguments]
        last_line = ""
        with (
            (folder / LOG).open("a", encoding="utf-8", buffering=1) as log,
            subprocess.Popen(
                command,
                cwd=folder,
                env=self.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            ) as process,
        ):
            assert process.stdout
            for line in process.stdout:
                log.write(line)
                last_line = line.strip() or last_line
                yield line
            # Leaving the block first would close its input, and so end it as if it had failed.
            status = process.wait()
        if status < 0:
            cause = f"was killed by signal {-status}, as happens when memory runs out"
            raise error_in(folder / LOG, f"{module} {cause}.")
        if status:
            raise error_in(folder / LOG, f"{module} failed: {last_line}")
