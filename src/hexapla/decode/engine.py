"""Loads a model into CTranslate2, on the device asked for."""

import logging
import os
from pathlib import Path

import ctranslate2

from hexapla.errors import HexaplaError, error_in, suggestion

logger = logging.getLogger(__name__)

DEVICES = ("auto", "cpu", "cuda")


def load_engine(conversion: Path, threads: int | None, device: str) -> ctranslate2.Translator:
    if threads is not None and threads < 1:
        raise HexaplaError(f"The number of threads must be 1 or more, not {threads}.")
    if device not in DEVICES:
        raise HexaplaError(f"'{device}' is not a device. {suggestion(device, DEVICES)}")
    if device != "cpu" and ctranslate2.get_cuda_device_count():
        try:
            return _on_gpu(conversion)
        except (RuntimeError, ValueError) as error:
            if device == "cuda":
                raise HexaplaError(f"CTranslate2 cannot use the GPU: {error}") from None
            logger.warning(f"Translating on the CPU, as CTranslate2 cannot use the GPU: {error}")
    elif device == "cuda":
        raise HexaplaError("The device is 'cuda', but no CUDA GPU was found. Use 'cpu' or 'auto'.")
    try:
        return _on_cpu(conversion, threads or _usable_cores())
    except (RuntimeError, ValueError) as error:
        raise error_in(conversion, f"CTranslate2 cannot load it: {error}") from None


def _on_gpu(conversion: Path) -> ctranslate2.Translator:
    engine = ctranslate2.Translator(str(conversion), "cuda", max_queued_batches=-1)
    # CTranslate2 looks for cuBLAS only when it first needs it.
    engine.translate_batch([["<unk>"]], max_decoding_length=2)
    return engine


def _on_cpu(conversion: Path, cores: int) -> ctranslate2.Translator:
    has_int8 = "int8" in ctranslate2.get_supported_compute_types("cpu")
    # A batch to each core, not all cores on a batch: sums then keep their order on any number.
    return ctranslate2.Translator(
        str(conversion),
        "cpu",
        compute_type="int8" if has_int8 else "float32",
        inter_threads=cores,
        intra_threads=1,
        max_queued_batches=-1,
    )


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
