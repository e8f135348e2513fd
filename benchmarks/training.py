"""Trains with Hexapla and with stock Sockeye on the same data and machine, and prints the ratios.

    python -m benchmarks.training results/swahili swh-eng --output FOLDER

The corpus is that of a project whose workflow has run. docs/engines.md gives the method.
"""

import argparse
import math
import os
import sys
from pathlib import Path
from typing import Any

from benchmarks.training_limit import operations_a_pair, operations_a_second
from benchmarks.training_runs import Arrival, Bench, Contender, Run, arrival
from hexapla.config.load import load_project
from hexapla.config.paper_recipes import LIU
from hexapla.config.recipes import Recipe
from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.files import write_json
from hexapla.layout import ENVIRONMENTS, Layout
from hexapla.train.hardware import claim_hardware
from hexapla.train.job import Machine
from hexapla.train.sockeye_install import install_sockeye

ROOT = Path(__file__).parents[1]

# The Bible paper's optimiser, on Sockeye's own default layers.
PAPER = Contender(LIU, "bpe-4k").changed(
    engine="sockeye", encoder_layers=3, decoder_layers=3, layer_norm="before", tie_embeddings=True
)
# Recorded once: 11 epochs of the 21,760 Swahili training verses took it to chrF 42.8 in English.
PAPER_EPOCHS, PAPER_VERSES, PAPER_TARGET, PAPER_DIRECTION = 11, 21_760, 43, "swh-eng"
SMALL = Contender(
    Recipe(
        engine="sockeye",
        encoder_layers=2,
        decoder_layers=1,
        width=128,
        heads=4,
        feed_forward=256,
        tie_embeddings=False,
        optimizer="adam",
        learning_rate=3e-3,
        schedule="linear",
        warmup=0.1,
        batch_size=1024,
        epochs=10,
    ),
    "bpe-2k",
)
_SEGMENTATION_PAIRS = 6000
OURS, STOCK_SMALL, STOCK_PAPER = "Hexapla", "stock, small recipe", "stock, paper's recipe"


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("results", type=Path, help="a project's results folder")
    add("direction", help="such as swh-eng")
    add("--output", type=Path, required=True, help="a folder for training.json and training.svg")
    add("--threads", type=int, default=2)
    add("--device", choices=["cpu", "cuda"], default="cpu")
    add("--no-bf16", action="store_true", help="train Hexapla in fp32, as stock always does")
    add(
        "--rate-pairs",
        type=int,
        default=12_000,
        help="pairs to train on for a rate; 0 for no rates",
    )
    add("--target", type=float, default=PAPER_TARGET, help="the chrF to reach")
    add("--match", action="store_true", help="aim at the score of the longest small stock run")
    add("--set", default="test", help="the set to score; use dev to tune")
    add("--scored", type=int, default=1000, help="how many of its pairs")
    add("--ours", default="quick", help="a recipe of the project")
    add("--ours-segmentation", default="bpe-8k")
    add("--segmentations", nargs="+", default=[], help="also give our recipe's rate under each")
    add("--stock", help="a recipe of the project, in place of the small stock recipe")
    add("--stock-segmentation", default=SMALL.segmentation)
    ladders = {"ours": [0.4, 0.6, 0.8, 1.1, 2], "stock": [4, 6, 9, 13], "paper": []}
    for name, ladder in ladders.items():
        explanation = f"the lengths of the runs to try, or none (default: {ladder})"
        add(f"--{name}-epochs", type=float, nargs="*", default=ladder, help=explanation)
    options = parser.parse_args(arguments)
    if options.match and not options.stock_epochs:
        parser.error("--match needs a run of stock Sockeye: give --stock-epochs")
    return options


def compare_rates(bench: Bench, contender: Contender, pairs: int) -> dict[str, Any]:
    stock = bench.rate(contender, pairs)
    ours = bench.rate(contender.changed(engine="fast"), pairs)
    work = operations_a_pair(contender.recipe, bench.pieces(contender.segmentation))
    limit = operations_a_second(claim_hardware(bench.machine)) / work
    return {"stock": stock._asdict(), "ours": ours._asdict(), "limit": limit}


def describe_rates(name: str, rates: dict[str, Any]) -> str:
    stock, ours = (rates[who]["pairs_a_second"] for who in ("stock", "ours"))
    return (
        f"rate, {name}: {ours:,.0f} pairs/s ({rates['ours']['hardware']}) against {stock:,.0f}: "
        f"{ours / stock:.2f}x, and {ours / rates['limit']:.0%} of the matrix-product limit"
    )


def describe_lead(ours: Arrival, theirs: Arrival) -> str:
    """The ratio of the times, as the bound that it is where a target was not bracketed."""
    understated = ours.kind == "at most" or theirs.kind == "more than"
    overstated = theirs.kind == "at most"
    if ours.kind == "more than" or (understated and overstated):
        return "no ratio follows from these runs"
    bound = "at least " if understated else "at most " if overstated else ""
    estimate = " (an estimate)" if theirs.kind == "estimate" else ""
    return f"{OURS} is {bound}{theirs.seconds / ours.seconds:.1f}x sooner{estimate}"


def plot(
    runs: dict[str, list[Run]], arrivals: dict[str, Arrival], target: float, path: Path
) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator, NullFormatter

    figure = Figure(figsize=(6.5, 4), layout="constrained")
    axes = figure.subplots()
    for name, reached in arrivals.items():
        if name in runs:
            points = [(run.seconds / 60, run.chrf) for run in runs[name]]
            axes.plot(*zip(*points, strict=True), "o-", label=name)
        else:
            axes.plot(
                reached.seconds / 60, target, "D", fillstyle="none", label=f"{name} (estimate)"
            )
    axes.axhline(target, color="grey", linestyle=":", linewidth=1)
    axes.set(xscale="log", xlabel="minutes of training", ylabel="chrF")
    axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
    axes.xaxis.set_major_formatter("{x:g}")
    axes.legend(frameon=False)
    figure.savefig(path)


def run_races(
    bench: Bench, options: argparse.Namespace, small: Contender
) -> tuple[dict[str, list[Run]], float]:
    """Each contender's runs, and the chrF that they aimed at."""
    ours = Contender(bench.project.recipe(options.ours), options.ours_segmentation)
    scored = bench.examples(options.set, options.scored)
    runs: dict[str, list[Run]] = {}
    target = math.inf if options.match else options.target
    for name, contender, ladder in (
        (STOCK_SMALL, small, options.stock_epochs),
        (OURS, ours, options.ours_epochs),
        (STOCK_PAPER, PAPER, options.paper_epochs),
    ):
        for run in bench.race(contender, ladder, scored, target):
            runs.setdefault(name, []).append(run)
            print(f"{name}, {run.epochs:g} epochs: {run.seconds:,.0f} s, chrF {run.chrf:.1f}")
        if target == math.inf:
            target = runs[STOCK_SMALL][-1].chrf
    return runs, target


def main(arguments: list[str] | None = None) -> None:
    options = parse(arguments)
    if options.no_bf16:
        os.environ["HEXAPLA_BF16"] = "0"
    machine = Machine(ROOT / ENVIRONMENTS, options.threads, options.device)
    install_sockeye(ROOT / "envs" / "sockeye.txt", machine.environments)
    layout = Layout(options.results)
    project = load_project(layout.resolved_config)
    bench = Bench(project, layout, Direction.parse(options.direction), machine)
    stock = project.recipe(options.stock) if options.stock else SMALL.recipe
    small = Contender(stock, options.stock_segmentation).changed(engine="sockeye")
    print(f"{options.direction}: {len(bench.train):,} training pairs")

    rates = {}
    for name, contender in ((STOCK_PAPER, PAPER), (STOCK_SMALL, small)):
        if options.rate_pairs:
            rates[name] = compare_rates(bench, contender, options.rate_pairs)
            print(describe_rates(name.removeprefix("stock, "), rates[name]))

    by_segmentation = {}
    for name in options.segmentations:
        contender = Contender(project.recipe(options.ours), name)
        by_segmentation[name] = bench.rate(contender, _SEGMENTATION_PAIRS).pairs_a_second
        print(f"rate, {options.ours} under {name}: {by_segmentation[name]:,.0f} pairs/s")

    runs, target = run_races(bench, options, small)
    arrivals = {name: arrival(found, target) for name, found in runs.items()}
    as_recorded = (options.direction, target) == (PAPER_DIRECTION, PAPER_TARGET)
    if rates and as_recorded and math.isclose(len(bench.train), PAPER_VERSES, rel_tol=0.1):
        seconds = PAPER_EPOCHS * PAPER_VERSES / rates[STOCK_PAPER]["stock"]["pairs_a_second"]
        arrivals.setdefault(STOCK_PAPER, Arrival(seconds, "estimate"))
    for name, reached in arrivals.items():
        line = f"time to chrF {target:.1f}, {name}: {reached.seconds:,.0f} s ({reached.kind})"
        compared = name != OURS and OURS in arrivals
        print(f"{line}; {describe_lead(arrivals[OURS], reached)}" if compared else line)

    write_json(
        options.output / "training.json",
        {
            "direction": options.direction,
            "training_pairs": len(bench.train),
            "target": target,
            "set": options.set,
            "rates": rates,
            "rates_by_segmentation": by_segmentation,
            "runs": {name: [run._asdict() for run in found] for name, found in runs.items()},
            "arrivals": {name: reached._asdict() for name, reached in arrivals.items()},
        },
    )
    if arrivals:
        plot(runs, arrivals, target, options.output / "training.svg")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    try:
        main()
    except HexaplaError as error:
        sys.exit(str(error))
