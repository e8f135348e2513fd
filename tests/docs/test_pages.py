import re
import shlex
import textwrap
from itertools import groupby
from urllib.parse import unquote, urlsplit

import pytest
import typer
import yaml
from snakemake.cli import get_argument_parser

from hexapla.cli import reference
from hexapla.config.document import Document
from hexapla.config.load import validate
from hexapla.config.project import Project
from hexapla.errors import HexaplaError
from hexapla.layout import grid
from hexapla.trainings import PARENT_SEGMENTATION
from tests.support.manual import PAGES, anchors, blocks, code_spans, links
from tests.support.projects import ROOT

COMMANDS = dict(reference.commands())
SMALLEST_CONFIG = """
name: smallest
sources: {any-bible: {kind: bible, language: swh, path: bible}}
experiments: [{directions: [swh-eng]}]
"""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def each_block(language):
    found = [block for page in PAGES for block in blocks(page) if block.language == language]
    return pytest.mark.parametrize("block", found, ids=lambda block: block.place)


def check_config(text, folder):
    """Takes a whole config, some of its keys, or some entries of `sources`."""
    if not yaml.safe_load(text).keys() & Project.model_fields.keys():
        text = f"sources:\n{textwrap.indent(text, '  ')}"
    (folder / "smallest.yaml").write_text(SMALLEST_CONFIG)
    (folder / "block.yaml").write_text(text, encoding="utf-8")
    project = validate(Document([folder / "smallest.yaml", folder / "block.yaml"]))
    for condition in grid(project):
        project.mix(condition.data), project.recipe(condition.recipe)
        if condition.segmentation != PARENT_SEGMENTATION:
            project.segmentation(condition.segmentation)


def simple_commands(script):
    """The words between a script's pipes, redirections and the like."""
    for line in script.replace("\\\n", "").splitlines():
        words = shlex.shlex(line, posix=True, punctuation_chars=True)
        words.whitespace_split = True
        runs = groupby(words, key=lambda word: bool(re.fullmatch(r"[|&;<>()]+", word)))
        yield from (list(run) for is_operator, run in runs if not is_operator)


def check_script(script):
    for words in simple_commands(script):
        if words[0] == "snakemake":
            get_argument_parser().parse_args(words[1:])
        elif words[0] == "hexapla":
            length = 2 if " ".join(words[:2]) in COMMANDS else 3
            name = " ".join(words[:length])
            parsed = COMMANDS[name].make_context(name, words[length:]).params
            if name == "hexapla run":
                get_argument_parser().parse_args(list(parsed["arguments"] or ()))


@each_block("yaml")
def test_each_config_is_valid(block, tmp_path):
    check_config(block.text, tmp_path)


@each_block("sh")
def test_each_command_parses(block):
    check_script(block.text)


@pytest.mark.parametrize(
    "text",
    [
        "split: {tests: [MRK]}",
        "mine: {kind: bible}",
        "experiments: [{directions: [swh-eng], data: [w3w]}]",
    ],
)
def test_a_wrong_config_would_be_found(text, tmp_path):
    with pytest.raises(HexaplaError):
        check_config(text, tmp_path)


@pytest.mark.parametrize(
    "script",
    ["echo a | hexapla translate", "hexapla run --coers 2", "cd a && hexapla extract books a"],
)
def test_a_wrong_command_would_be_found(script):
    with pytest.raises((typer.BadParameter, SystemExit, KeyError)):
        check_script(script)


@each_page
def test_each_link_leads_somewhere(page):
    for link in map(urlsplit, links(page)):
        if not link.scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists(), link.geturl()
            assert not link.fragment or unquote(link.fragment) in anchors(target), link.geturl()


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    assert set(pages) <= {ROOT / urlsplit(link).path for link in links(readme)}


def test_the_commands_page_is_current():
    written = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert written == "\n".join(reference.page()) + "\n", "run `make docs`"


def test_the_architecture_page_names_real_files():
    spans = code_spans(ROOT / "docs/architecture.md")
    named = [span for span in spans if span.endswith((".py", ".smk"))]
    assert named
    for name in named:
        assert (ROOT / name).exists() or (ROOT / "src/hexapla" / name).exists(), name


def test_imports_run_as_the_architecture_page_says():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    table = page.partition("## The library")[2].partition("\n## ")[0]
    rows = [re.findall(r"`(\w+)`", line.split("|")[1]) for line in re.findall(r"\n\|.*", table)]
    rank = {module: number for number, row in enumerate(rows) for module in row}
    library = ROOT / "src/hexapla"
    for file in set(library.rglob("*.py")) - {library / "__init__.py"}:
        own = file.relative_to(library).parts[0].removesuffix(".py")
        assert own in rank, f"add `{own}` to the table in docs/architecture.md"
        imported = re.findall(r"(?m)^ *from hexapla(?:\.| import )(\w+)", file.read_text("utf-8"))
        assert [module for module in imported if rank.get(module, 0) > rank[own]] == [], file
