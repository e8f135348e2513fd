"""Times a model on a text: start-up, files, the server, and `sockeye-translate` beside it.

    python -m benchmarks.translation MODEL_FOLDER TEXT [--references FILE] [--stream 1000000]

Run it on idle cores. Its clients share them with the server.
"""

import argparse
import asyncio
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
import sacrebleu

from hexapla.decode.translator import Translator
from hexapla.files import read_lines, write_lines
from hexapla.layout import ENVIRONMENTS
from hexapla.segment.marks import language_tag, undo
from hexapla.sources.sentences import split_sentences
from hexapla.train.sockeye_install import install_sockeye, sockeye_folder

HEXAPLA = Path(sys.executable).with_name("hexapla")
CLIENTS = 32
SOCKEYE_LINES = 400


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: list[str]


def run(command: list[str | Path], lines: Iterable[str], **environment: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        source, target, log = (Path(folder, name) for name in ("in", "out", "log"))
        write_lines(source, lines)
        with source.open() as stdin, target.open("w") as stdout, log.open("w") as stderr:
            start = time.perf_counter()
            process = subprocess.Popen(
                command, stdin=stdin, stdout=stdout, stderr=stderr, env=os.environ | environment
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        if status:
            sys.exit(log.read_text())
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, list(read_lines(target)))


class Rate(NamedTuple):
    """Lines a second, once the time that the command takes on one line is taken off."""

    by_clock: float
    by_cpu: float
    output: list[str]

    def against(self, other: "Rate") -> str:
        return f"{self.by_clock / other.by_clock:.2f}x ({self.by_cpu / other.by_cpu:.2f}x by CPU)"

    def __str__(self) -> str:
        return f"{self.by_clock:,.1f} lines/s ({self.by_cpu:,.1f} a CPU second)"


def rate(command: list[str | Path], lines: list[str], **environment: str) -> Rate:
    first, whole = run(command, lines[:1], **environment), run(command, lines, **environment)
    count = len(lines) - 1
    return Rate(
        count / (whole.seconds - first.seconds),
        count / (whole.cpu_seconds - first.cpu_seconds),
        whole.output,
    )


def compare_with_sockeye(model: Path, lines: list[str], ours: Rate, references: list[str]) -> None:
    install_sockeye(Path(__file__).parents[1] / "envs" / "sockeye.txt", ENVIRONMENTS)
    translator = Translator(model, device="cpu")
    tag = [language_tag(translator.direction().target)] * translator.manifest.tagged
    # Sockeye is given the same sentences as Hexapla cuts each line into.
    verses = [split_sentences(line) for line in lines[:SOCKEYE_LINES]]
    pieces = [" ".join(tag + translator.pieces(sentence)) for each in verses for sentence in each]
    command = [sys.executable, "-m", "sockeye.translate", "--models", model, "--use-cpu", "--quiet"]
    for batch in (1, 32):
        by_clock, by_cpu, output = rate(
            [*command, "--beam-size", "5", "--batch-size", str(batch)],
            pieces,
            PYTHONPATH=str(sockeye_folder(ENVIRONMENTS)),
            OMP_NUM_THREADS=str(translator.threads),
        )
        share, sentences = len(verses) / len(pieces), (undo(line.split()) for line in output)
        joined = [" ".join(itertools.islice(sentences, len(each))) for each in verses]
        theirs = Rate(by_clock * share, by_cpu * share, joined)
        print(f"sockeye-translate, batches of {batch}: {theirs}; ours is {ours.against(theirs)}")
    outputs = [ours.output[: len(verses)], theirs.output]
    print(f"the same translation: {sum(map(str.__eq__, *outputs))} of {len(verses)} lines")
    if references:
        bleu = [sacrebleu.corpus_bleu(o, [references[: len(verses)]]).score for o in outputs]
        print(f"BLEU on them: ours {bleu[0]:.2f}, Sockeye's {bleu[1]:.2f}")


async def client(port: int, bodies: Iterator[bytes]) -> list[float]:
    """The seconds of each request. A bare connection leaves the cores to the server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    seconds = []
    for body in bodies:
        start = time.perf_counter()
        writer.write(
            b"POST /translate HTTP/1.1\r\nHost: localhost\r\n"
            + b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
        )
        head = await reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(head)
        await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        seconds.append(time.perf_counter() - start)
    writer.close()
    return seconds


async def time_server(model: Path, lines: list[str], file_rate: Rate) -> None:
    source, target = Translator(model, device="cpu").direction()
    bodies = [json.dumps({"q": q, "source": source, "target": target}).encode() for q in lines]
    command = [HEXAPLA, "serve", model, "--port", "0", "--beam", "5", "--device", "cpu"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout if line.startswith("Serving"))
            port = urlsplit(address.split()[-1]).port
            seconds = await client(port, iter(bodies[:200]))
            print(f"server, one client: median {1000 * statistics.median(seconds):.1f} ms")
            cpu_times = psutil.Process(server.pid).cpu_times
            shared, start, cpu_start = iter(bodies), time.perf_counter(), sum(cpu_times()[:2])
            await asyncio.gather(*(client(port, shared) for _ in range(CLIENTS)))
            spent = time.perf_counter() - start, sum(cpu_times()[:2]) - cpu_start
            served = Rate(len(lines) / spent[0], len(lines) / spent[1], [])
            print(
                f"server, {CLIENTS} clients, no error: {served}; "
                f"{served.against(file_rate)} the file's"
            )
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("text", type=Path, help="a sentence a line, a few thousand of them")
    parser.add_argument("--references", type=Path, help="their translations, to compare BLEU")
    parser.add_argument(
        "--stream", type=int, help="only repeat the text to this many lines, at beam 1"
    )
    options = parser.parse_args()
    lines = list(read_lines(options.text))
    command = [HEXAPLA, "translate", options.model, "--device", "cpu", "--beam"]

    if options.stream:
        for count in (options.stream // 10, options.stream):
            done = run([*command, "1"], itertools.islice(itertools.cycle(lines), count))
            print(
                f"{count:,} lines: {done.seconds:.0f} s ({done.cpu_seconds:.0f} s of CPU), "
                f"{done.megabytes:.0f} MB"
            )
        return
    first = sorted(run([*command, "5"], lines[:1]) for _ in range(3))[1]
    print(f"first translation: {first.seconds:.2f} s ({first.cpu_seconds:.2f} s of CPU)")
    print(f"file, beam 1: {rate([*command, '1'], lines)}")
    ours = rate([*command, "5"], lines)
    print(f"file, beam 5: {ours}")
    asyncio.run(time_server(options.model, lines, ours))
    references = list(read_lines(options.references)) if options.references else []
    compare_with_sockeye(options.model, lines, ours, references)


if __name__ == "__main__":
    main()
