"""`hexapla run`: runs the workflow in the current folder."""

import fnmatch
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from hexapla.errors import HexaplaError, suggestion

app = typer.Typer(add_completion=False)

_FORCING = {"-f", "--force", "-F", "--forceall"}
_LOOKING = {"-n", "--dry-run", "--dryrun", "-q", "--quiet", "--verbose"}


@app.command(context_settings={"ignore_unknown_options": True})
def run(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CONFIG] [SNAKEMAKE OPTIONS]", help="By default, config.yaml."),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Run just these conditions, as in 'swh-eng/syl/*'."),
    ] = None,
    profile: Annotated[
        str | None, typer.Option(help="gpu, slurm, or a Snakemake profile of your own.")
    ] = None,
) -> None:
    """Run the workflow in the current folder, on all cores unless --cores says otherwise."""
    from hexapla.plan.checks import checked_project

    workflow, options = workflow_folder(), list(arguments or [])
    config = _take_config(options)
    # Snakemake would report a mistake in the YAML without its line.
    project = checked_project([config])
    command = ["--snakefile", str(workflow / "Snakefile"), "--configfile", str(config)]
    if profile:
        packaged = workflow / "profiles" / profile
        command += ["--profile", str(packaged if packaged.is_dir() else profile)]
    if _LOOKING.isdisjoint(options):
        command += ["--quiet", "rules", "host"]
    if not any(option.startswith(("--cores", "-c")) for option in options):
        command += ["--cores", "all"]
    if only:
        from hexapla.layout import Layout, grid
        from hexapla.trainings import training_of

        names = {str(condition): condition for condition in grid(project)}
        chosen = [names[name] for pattern in only for name in _matching(pattern, list(names))]
        layout = Layout.of(project)
        if not _FORCING.isdisjoint(options):
            # Forcing everything would also rebuild what these conditions share with others.
            options = [option for option in options if option not in _FORCING]
            options += [
                "--forcerun",
                *(str(layout.trained(training_of(project, c))) for c in chosen),
            ]
        command = [*(str(layout.scores(condition)) for condition in chosen), *command]
    # An option that takes a list must not swallow a target that follows it.
    command += ["--directory", "."]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *command, *options])


def workflow_folder() -> Path:
    """Where the Snakefile lies: in the installed package, or at the top of a checkout."""
    package = Path(__file__).parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def _take_config(options: list[str]) -> Path:
    for index, option in enumerate(options):
        if option in ("--configfile", "--configfiles") and options[index + 1 :]:
            del options[index]
            return Path(options.pop(index))
        before = options[index - 1] if index else ""
        is_value = before.startswith("-") and before not in _FORCING | _LOOKING
        if option.lower().endswith((".yaml", ".yml")) and not is_value:
            return Path(options.pop(index))
    return Path("config.yaml")


def _matching(pattern: str, names: list[str]) -> list[str]:
    """A pattern may leave off the end of a name: `swh-eng/syl` is all that lies under it."""
    found = fnmatch.filter(names, pattern) or fnmatch.filter(names, f"{pattern.rstrip('/')}/*")
    if not found:
        raise HexaplaError(f"no condition matches '{pattern}'. {suggestion(pattern, names[:200])}")
    return found
