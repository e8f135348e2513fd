"""`hexapla run`: runs the workflow in the current folder."""

import fnmatch
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from hexapla.errors import HexaplaError, suggestion

app = typer.Typer(add_completion=False)

_ARGUMENTS_HELP = "By default, config.yaml. Snakemake gets the rest, such as --cores 4 or -n."
_CONFIG_SUFFIXES = (".yaml", ".yml")
# Options that take no value, so a config may follow them.
_FLAGS = {"-f", "--force", "-F", "--forceall", "-n", "--dry-run", "--dryrun", "-q", "--verbose"}


@app.command(context_settings={"ignore_unknown_options": True})
def run(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CONFIG] [SNAKEMAKE OPTIONS]", help=_ARGUMENTS_HELP),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Run just these conditions, as in 'swh-eng/syl/*'."),
    ] = None,
    profile: Annotated[
        str | None, typer.Option(help="gpu, slurm, or a Snakemake profile of your own.")
    ] = None,
) -> None:
    """Run the workflow in the current folder, on all cores unless --cores says otherwise.

    A folder with no YAML file is given the quick start as config.yaml.
    """
    from snakemake.cli import args_to_api, parse_args
    from snakemake.exceptions import print_exception
    from snakemake.logging import logger
    from snakemake.utils import available_cpu_count

    from hexapla.cli.calm import CalmTerminal, without_profile_notice
    from hexapla.layout import Layout, grid
    from hexapla.plan.checks import checked_project
    from hexapla.trainings import training_of

    workflow, options = workflow_folder(), list(arguments or [])
    config = _take_config(options) or _default_config(workflow)
    # Snakemake would report a mistake in the YAML without its line.
    project = checked_project([config])
    command = ["--snakefile", str(workflow / "Snakefile"), "--configfile", str(config)]
    if profile:
        packaged = workflow / "profiles" / profile
        command += ["--profile", str(packaged if packaged.is_dir() else profile)]
    layout = Layout.of(project)
    names = {str(condition): condition for condition in grid(project)}
    chosen = [names[name] for pattern in only or () for name in _matching(pattern, list(names))]
    with without_profile_notice():
        # An option that takes a list must not swallow a target that follows it.
        parser, asked = parse_args([*command, "--directory", ".", *options])
    calm = CalmTerminal()
    if not (asked.dryrun or asked.verbose) and asked.quiet is None:
        logger.addFilter(calm.attach)
    if not (asked.cores or asked.jobs) and asked.executor in (None, "local"):
        asked.cores = available_cpu_count()
    asked.targets = [*(asked.targets or ()), *(str(layout.scores(each)) for each in chosen)]
    if chosen and (asked.force or asked.forceall):
        # Forcing everything would also rebuild what these conditions share with others.
        asked.force = asked.forceall = False
        models = (str(layout.trained(training_of(project, each))) for each in chosen)
        asked.forcerun = [*(asked.forcerun or ()), *models]
    try:
        succeeded = args_to_api(asked, parser)
    except Exception as error:
        print_exception(error)
        succeeded = False
    if calm.nothing_to_do and layout.score_table.exists():
        from hexapla.report.terminal import print_scores

        print_scores(layout)
    if succeeded and not (asked.dryrun or asked.targets):
        for name in project.drafts:
            if layout.drafted(name).exists():
                print(f"Drafts: {layout.drafts(name)}")
    raise typer.Exit(0 if succeeded else 1)


def workflow_folder() -> Path:
    """Where the Snakefile lies: in the installed package, or at the top of a checkout."""
    package = Path(__file__).parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def _take_config(options: list[str]) -> Path | None:
    for index, option in enumerate(options):
        if option in ("--configfile", "--configfiles") and options[index + 1 :]:
            del options[index]
            return Path(options.pop(index))
        before = options[index - 1] if index else ""
        is_value = before.startswith("-") and before not in _FLAGS
        if option.lower().endswith(_CONFIG_SUFFIXES) and not is_value:
            return Path(options.pop(index))
    return None


def _default_config(workflow: Path) -> Path:
    """A folder with no config at all is given the quick start."""
    config = Path("config.yaml")
    if not any(path.suffix.lower() in _CONFIG_SUFFIXES for path in Path().iterdir()):
        shutil.copyfile(workflow / config, config)
        print(f"This folder had no config, so the quick start is now {config}.", file=sys.stderr)
    return config


def _matching(pattern: str, names: list[str]) -> list[str]:
    """A pattern may leave off the end of a name: `swh-eng/syl` is all that lies under it."""
    found = fnmatch.filter(names, pattern) or fnmatch.filter(names, f"{pattern.rstrip('/')}/*")
    if not found:
        raise HexaplaError(f"no condition matches '{pattern}'. {suggestion(pattern, names[:200])}")
    return found
