"""What each USFM marker, or USX style, means for the text of a verse."""

from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from machine.corpora import UsfmStylesheet


class Role(Enum):
    PARAGRAPH = auto()
    """Starts a paragraph or line of verse text."""
    TITLE = auto()
    """Starts a descriptive title, such as a Psalm's."""
    HEADING = auto()
    """Starts a paragraph that is not verse text: a heading, a remark or an introduction."""
    CELL = auto()
    """Parts words within a paragraph."""
    CHARACTER = auto()
    """Styles words within a paragraph, or marks a point in it."""
    NOTE = auto()
    """Encloses text that is not the verse's: a note, a figure or a printed number."""
    UNKNOWN = auto()


PARAGRAPH_ROLES = (Role.PARAGRAPH, Role.TITLE, Role.HEADING)

# The markers that are newer than the stylesheet, or that it does not tell apart.
_ROLES = {
    Role.TITLE: "d",
    Role.PARAGRAPH: "p1 p2 mi1 mi2 mi3 lit",
    Role.HEADING: "esb esbe ipc ilit",
    Role.CELL: "pb",
    Role.CHARACTER: "ref wl ta ts t-s t-e",
    Role.NOTE: "ef efe ex fig ca va vp rq fm cat pro",
}


@cache
def role_of(marker: str) -> Role:
    # Importing this takes a third of a second, which the other formats are spared.
    from machine.corpora import UsfmStyleType, UsfmTextType

    for role, markers in _ROLES.items():
        if marker in markers.split():
            return role
    if marker.rstrip("0123456789-") in ("tc", "th", "tcr", "thr", "tcc", "thc"):
        return Role.CELL
    tag = _stylesheet().get_tag(marker)
    if tag.style_type is UsfmStyleType.UNKNOWN and marker[-1:].isdigit():
        return role_of(marker.rstrip("0123456789"))
    if tag.style_type is UsfmStyleType.PARAGRAPH:
        return Role.PARAGRAPH if tag.text_type == UsfmTextType.VERSE_TEXT else Role.HEADING
    roles = {UsfmStyleType.NOTE: Role.NOTE, UsfmStyleType.UNKNOWN: Role.UNKNOWN}
    return roles.get(tag.style_type, Role.CHARACTER)


@cache
def _stylesheet() -> "UsfmStylesheet":
    from machine.corpora import UsfmStylesheet

    return UsfmStylesheet("usfm.sty")
