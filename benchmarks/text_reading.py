"""Measures the CPU time and peak memory of `hexapla extract text` on made-up sentences.

Run `python benchmarks/text_reading.py`.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (100_000, 1_000_000)
WORDS_A_SENTENCE = 22


def write_sentences(path: Path, count: int) -> None:
    draw = random.Random(1)
    words = [
        "".join(draw.choices("abdeghiklmnorstuwéł", k=draw.randint(2, 8))) for _ in range(9999)
    ]
    with path.open("w", encoding="utf-8") as file:
        for _ in range(count):
            file.write(" ".join(draw.choices(words, k=WORDS_A_SENTENCE)).capitalize() + ".\n")


def measure(path: Path) -> tuple[float, float]:
    """CPU seconds and megabytes."""
    command = [Path(sys.executable).with_name("hexapla"), "extract", "text", path]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("hexapla failed.")
    units_a_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / units_a_megabyte


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            text = Path(folder, "text.txt")
            write_sentences(text, size)
            seconds, megabytes = measure(text)
            on_disk = text.stat().st_size / 2**20
            print(f"{size:,} lines ({on_disk:.0f} MB): {seconds:.1f} CPU s, {megabytes:.0f} MB")
