"""What someone needs to cite these results, or to make them again."""

import platform
import re
from collections import Counter
from collections.abc import Iterator, Mapping

import yaml

from hexapla.config.project import Project
from hexapla.config.sources import AnySource
from hexapla.evaluate.bootstrap import SEED
from hexapla.evaluate.metrics import METRICS
from hexapla.evaluate.scores import Scores
from hexapla.files import read_json
from hexapla.layout import Condition, Layout
from hexapla.report.blocks import Block, Listing, Table, Value

INTRODUCTION = "What is needed to cite these results, or to make them again."
TERMS = ("Source", "Kind", "Languages", "Licence", "Credit")
_LOGIN_IN_ADDRESS = re.compile(r"(?<=://)[^/\s]+@")
_QUERY_IN_ADDRESS = re.compile(r"(://[^\s?]{0,2000})\?[^\s\"]*[^\s'\":]")


def without_logins(text: str) -> str:
    """A report is passed around, and a source's address may hold a password or a token."""
    return _QUERY_IN_ADDRESS.sub(r"\1", _LOGIN_IN_ADDRESS.sub("", text))


def blocks(
    project: Project, layout: Layout, finished: Mapping[Condition, Scores]
) -> Iterator[Block]:
    yield _sources(project)
    yield _software(project, finished)
    yield _checksums(project, layout)
    recipes = {name: project.recipe(name) for e in project.experiments for name in e.recipes}
    config = project.model_copy(update={"recipes": recipes}).model_dump(
        mode="json", exclude_defaults=True
    )
    yield Listing(
        "config",
        "Config",
        "With each recipe written out. Other settings have their defaults.",
        without_logins(yaml.safe_dump(config, allow_unicode=True, sort_keys=False)),
    )


def terms(name: str, source: AnySource) -> list[Value]:
    """A source's row under TERMS."""
    languages = ", ".join(source.languages)
    return [name, source.kind, languages, source.licence or "not stated", source.credit]


def _sources(project: Project) -> Table:
    return Table(
        "sources",
        "Sources and their terms",
        "The examples on this page quote these texts: check their licences before you publish it.",
        (*TERMS, "From"),
        [
            [
                *terms(name, source),
                without_logins(source.url or source.git or source.pypi or str(source.path)),
            ]
            for name, source in project.sources.items()
        ],
    )


def _software(project: Project, finished: Mapping[Condition, Scores]) -> Table:
    used: Counter[tuple[str, str]] = Counter()
    for condition, scores in finished.items():
        used.update((METRICS[metric], text) for metric, text in scores["signatures"].items())
        used.update(scores["versions"].items())
        used["Engine", project.recipe(condition.recipe).engine] += 1
        used["Hardware", scores["training"]["hardware"]] += 1
    return Table(
        "software",
        "Signatures, versions and hardware",
        "A score can be compared only with one of the same sacreBLEU signature. Versions are those "
        f"at the time of scoring. The bootstrap's seed is {SEED}, and this page was made with "
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}.",
        ("What", "Value", "Conditions"),
        [[*key, count] for key, count in used.items()],
    )


def _checksums(project: Project, layout: Layout) -> Table:
    rows: list[list[Value]] = [
        [source, name, file["size"], file["sha256"]]
        for source in project.sources
        if layout.checksums(source).exists()
        for name, file in read_json(layout.checksums(source)).items()
    ]
    return Table(
        "checksums",
        "Checksums",
        "Each file that was read.",
        ("Source", "File", "Bytes", "SHA-256"),
        rows,
        folded=True,
    )
