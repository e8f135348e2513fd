"""What follows from a config's `drafts`."""

from hexapla.config.project import Project
from hexapla.direction import Direction
from hexapla.layout import Condition, grid


def draft_direction(project: Project, name: str) -> Direction:
    request = project.drafts[name]
    source, target = (project.sources[bible] for bible in (request.source, request.target))
    return Direction(source.languages[0], target.languages[0])


def candidates(project: Project, direction: Direction) -> list[Condition]:
    """The conditions of which the best becomes the direction's final model."""
    return [condition for condition in grid(project) if condition.direction == direction]
