"""What the commands that take a model share: their options, and finding the model meant."""

from pathlib import Path
from typing import Annotated

import typer

from hexapla.direction import Direction
from hexapla.errors import error_in
from hexapla.model.manifest import MANIFEST

ModelArgument = Annotated[
    Path,
    typer.Argument(
        help="A model folder, an exported model, or a results folder, whose best model is taken.",
        show_default=False,
    ),
]
FromOption = Annotated[str | None, typer.Option("--from", help="The language to translate from.")]
ToOption = Annotated[str | None, typer.Option("--to", help="The language to translate into.")]
BeamOption = Annotated[
    int | None,
    typer.Option(help="The width of the search; 1 is fastest. By default, the recipe's."),
]
ThreadsOption = Annotated[int | None, typer.Option(help="Cores to use. By default, all.")]
DeviceOption = Annotated[str, typer.Option(help="auto, cpu or cuda.")]


def choose_model(path: Path, source: str | None = None, to: str | None = None) -> Path:
    """The model at `path` or, in a project's results, the best for these languages."""
    if not is_results(path):
        return _model_in(path)
    directions = _directions(path)
    fitting = [d for d in directions if source in (None, d.source) and to in (None, d.target)]
    if len(fitting) != 1:
        names = ", ".join(map(str, fitting or directions))
        raise error_in(path, f"has models for {names}. Choose one with --from and --to.")
    return _best_model(path, fitting[0])


def choose_models(path: Path) -> list[Path]:
    """The model at `path` or, in a project's results, the best for each direction."""
    if not is_results(path):
        return [_model_in(path)]
    return [_best_model(path, direction) for direction in _directions(path)]


def is_results(path: Path) -> bool:
    if not path.is_dir() or (path / MANIFEST).exists():
        return False
    # Only now: the layout imports Pydantic, which would delay every first translation.
    from hexapla.layout import Layout

    return Layout(path).resolved_config.is_file()


def _model_in(path: Path) -> Path:
    """A condition's folder stands for its model."""
    return next((found.parent for found in path.glob(f"model/{MANIFEST}")), path)


def _directions(results: Path) -> list[Direction]:
    from hexapla.config.load import load_project
    from hexapla.layout import Layout, grid

    layout = Layout(results)
    conditions = grid(load_project(layout.resolved_config))
    scored = [c.direction for c in conditions if layout.scores(c).exists()]
    if not scored:
        raise error_in(results, "has no scored model yet. Run the workflow first.")
    return list(dict.fromkeys(scored))


def _best_model(results: Path, direction: Direction) -> Path:
    from hexapla.evaluate.scores import best_condition
    from hexapla.layout import Layout

    layout = Layout(results)
    condition = best_condition(layout, direction)
    typer.echo(f"Using {condition}, the best for {direction}.", err=True)
    return layout.model(condition)
