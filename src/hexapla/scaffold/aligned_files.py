"""Joins files that were named one by one, but are the sides of one parallel text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from hexapla.errors import error_in
from hexapla.scaffold import languages
from hexapla.scaffold.kinds import is_named_as_test_set, is_table
from hexapla.scaffold.sources import GIVEN, Draft
from hexapla.sources.reading import UserFile


def holds_results(folder: Path) -> bool:
    """Whether the workflow writes inside the folder, so that it can be no source."""
    return Path.cwd().is_relative_to(folder.resolve())


def with_aligned_files_joined(drafts: Sequence[Draft], fixed: Sequence[Path]) -> list[Draft]:
    """Texts named alike but for their language, as `news.eng` and `news.swh`, become one source.

    The user has named the kinds of the `fixed` paths, and they stay.
    """
    groups: dict[object, list[tuple[str, Draft]]] = defaultdict(list)
    for draft in drafts:
        file = UserFile(draft.path, draft.path.name)
        is_loose = draft.kind == "text" and draft.path.is_file() and draft.path not in fixed
        code = languages.of_each_file([file]).get(file) if is_loose and not is_table(file) else None
        rest = [word for word in re.split(r"[\W_]+", file.name) if not languages.in_name(word)]
        key = (draft.path.parent, *rest) if code else draft.path
        groups[key].append((draft.languages[0] if draft.evidence == GIVEN else code or "", draft))
    return [
        draft
        for group in groups.values()
        for draft in (
            [_joined(dict(group))] if len(dict(group)) == len(group) > 1 else [d for _, d in group]
        )
    ]


def _joined(sides: dict[str, Draft]) -> Draft:
    paths = [side.path for side in sides.values()]
    folder = paths[0].parent
    if holds_results(folder):
        cause = "files that are aligned by line need a folder of their own. Move them into one."
        raise error_in(" and ".join(map(str, paths)), cause)
    kind = "testset" if any(map(is_named_as_test_set, (paths[0], folder))) else "parallel"
    files = {code: side.path.name for code, side in sides.items()}
    more = {key: value for side in sides.values() for key, value in side.more.items()}
    given = any(side.evidence == GIVEN for side in sides.values())
    return Draft(
        folder, kind, list(sides), GIVEN if given else "from the names", {"files": files, **more}
    )
