"""A toy project that runs the whole workflow in seconds."""

import random
import subprocess
import sys
from contextlib import chdir, contextmanager
from pathlib import Path

import yaml

from hexapla.config.load import load_project
from hexapla.direction import Direction
from hexapla.layout import ENVIRONMENTS, RESULTS, Condition, Layout
from hexapla.plan.status import Standing
from tests.support.tiny_model import TINY, WORDS, toy_pairs

ROOT = Path(__file__).parents[2]
# Chapters and verses as in English versification.
VERSES = {"RUT": (22, 23, 18, 22), "JON": (17, 10, 10, 11), "GAL": (24, 21, 29, 31, 26, 18)}
VERSES |= {"EPH": (23, 22, 21, 32, 33, 24), "JAS": (27, 26, 18, 17, 20)}


def write_bibles(folder):
    """The same number words, verse by verse, in `bibles/<language>/`."""
    for language, words in WORDS.items():
        generator = random.Random(0)
        (folder / "bibles" / language).mkdir(parents=True)
        for book, chapters in VERSES.items():
            lines = [f"\\id {book}"]
            for chapter, count in enumerate(chapters, 1):
                lines += [f"\\c {chapter}", "\\p"]
                for verse in range(1, count + 1):
                    chosen = generator.sample(words, generator.randint(3, 7))
                    lines.append(f"\\v {verse} {' '.join(chosen).capitalize()}.")
            (folder / "bibles" / language / f"{book}.usfm").write_text("\n".join(lines) + "\n")


def toy_project(folder, environments=None, experiment=None, **changes):
    """Writes sources and `config.yaml` into `folder`, and returns the config's values.

    `experiment` changes the one entry of the grid, and other keywords replace top-level keys.
    Pass `environments` to spare a real run the installation of Sockeye.
    """
    folder.mkdir(parents=True, exist_ok=True)
    write_bibles(folder)
    entries = ["swh\teng", *map("\t".join, zip(WORDS["swh"], WORDS["eng"], strict=True))]
    (folder / "words.tsv").write_text("\n".join(entries) + "\n")
    (folder / "news.txt").write_text("\n\n".join(target for _, target in toy_pairs(1500, 7)) + "\n")
    if environments:
        (folder / ENVIRONMENTS).mkdir(parents=True)
        for installed in filter(Path.is_dir, environments.iterdir()):
            (folder / ENVIRONMENTS / installed.name).symlink_to(installed)
    entry = {"directions": ["swh-eng"], "segmentations": ["tok"], "recipes": ["tiny"]}
    config = {
        "name": "toy",
        "sources": {
            "biblia": {"kind": "bible", "language": "swh", "path": "bibles/swh"},
            "bible": {"kind": "bible", "language": "eng", "path": "bibles/eng"},
            "words": {"kind": "dictionary", "languages": ["swh", "eng"], "path": "words.tsv"},
            "news": {"kind": "text", "language": "eng", "path": "news.txt"},
        },
        "recipes": {"tiny": TINY.model_dump(mode="json", exclude_defaults=True)},
        "experiments": [entry | (experiment or {})],
    } | changes
    write_config(folder, config)
    return config


def write_config(folder, config):
    (folder / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))


def snakemake(folder, *arguments, succeeds=True, **options):
    """Runs the checkout's Snakefile in `folder`, and returns all that it printed."""
    command = [sys.executable, "-m", "snakemake", *map(str, arguments)]
    command += ["--snakefile", ROOT / "Snakefile", "--cores", "2"]
    result = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    assert (result.returncode == 0) == succeeds, result.stdout
    assert "Traceback" not in result.stdout, result.stdout
    return result.stdout


def planned_jobs(folder, *arguments):
    """How many jobs of each rule a dry run plans."""
    table = snakemake(folder, *arguments, "--dry-run", "--quiet", "rules").partition("Job stats:")[
        2
    ]
    rows = [line.split() for line in table.partition("\ntotal")[0].splitlines()]
    return {row[0]: int(row[1]) for row in rows if len(row) == 2 and row[1].isdecimal()}


@contextmanager
def editing(folder):
    """Gives the values of the folder's config, and writes them back."""
    config = yaml.safe_load((folder / "config.yaml").read_text())
    yield config
    write_config(folder, config)


def condition(data="base", recipe="tiny", seed=1):
    return Condition(Direction("swh", "eng"), "tok", data, recipe, seed)


def toy_layout(folder):
    return Layout(folder / RESULTS / "toy")


def states(folder):
    """What `hexapla status` says of each condition, in the grid's order."""
    with chdir(folder):
        standing = Standing.of_project(load_project(Path("config.yaml")))
        return [each.state for each in standing.conditions().values()]
