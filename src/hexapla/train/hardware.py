"""The device and the precision that a job trains on."""

import ctypes
import os
import platform
from dataclasses import dataclass

import torch

from hexapla.errors import HexaplaError
from hexapla.train.job import Machine

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    dtype: torch.dtype
    """Of the layers' arithmetic. The optimiser's weights are always float32."""

    @property
    def is_gpu(self) -> bool:
        return self.device.type == "cuda"

    def seed(self, seed: int) -> None:
        if self.is_gpu:
            torch.cuda.manual_seed(seed)
        else:
            torch.default_generator.manual_seed(seed)

    def wait(self) -> None:
        if self.is_gpu:
            torch.cuda.synchronize()

    def __str__(self) -> str:
        precision = "bf16" if self.dtype == torch.bfloat16 else "fp32"
        if self.is_gpu:
            return f"{torch.cuda.get_device_name()}, {precision}"
        name = torch.cpu.get_capabilities().get("cpu_name") or platform.machine()
        threads = torch.get_num_threads()
        return f"{name}, {threads} thread{'s' * (threads > 1)}, {precision}"


def claim_hardware(machine: Machine) -> Hardware:
    """Chooses the device, and sets this process up to train on it."""
    if machine.device == "cuda" and not torch.cuda.is_available():
        raise HexaplaError(
            f"This job asks for a GPU, but torch {torch.__version__} finds none on "
            f"{platform.node()}. Run it where there is one, or on the CPU."
        )
    on_gpu = machine.device != "cpu" and torch.cuda.is_available()
    torch.set_num_threads(machine.threads)
    _keep_freed_memory()
    use_bf16 = os.environ.get("HEXAPLA_BF16") != "0" and _has_bf16(on_gpu)
    return Hardware(
        torch.device("cuda" if on_gpu else "cpu"), torch.bfloat16 if use_bf16 else torch.float32
    )


def _has_bf16(on_gpu: bool) -> bool:
    if on_gpu:
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _keep_freed_memory() -> None:
    """Else glibc hands each update's tensors back to the kernel, and faults them in again."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 1 << 30)
