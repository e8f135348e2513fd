"""Turns a list of paths, and what the user says of them, into sources that fit together."""

import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from hexapla.direction import Direction
from hexapla.errors import HexaplaError, error_in, suggestion
from hexapla.scaffold import languages
from hexapla.scaffold.aligned_files import holds_results, with_aligned_files_joined
from hexapla.scaffold.kinds import KINDS, kind_of
from hexapla.scaffold.sources import GIVEN, ONE_LANGUAGE, Draft, find_languages
from hexapla.sources.reading import UserFile

Ask = Callable[[str], str]


@dataclass(frozen=True)
class Hints:
    """The command's options. Each is `PATH=VALUE`, or a bare value for a lone path."""

    kinds: Sequence[str] = ()
    languages: Sequence[str] = ()
    settings: Sequence[str] = ()


def survey(paths: Sequence[Path], hints: Hints, ask: Ask | None = None) -> list[Draft]:
    """A checked source for each path. Without `ask`, an unknown language is an error."""
    paths = [p for p in dict.fromkeys(paths) if p.is_dir() or not UserFile(p, p.name).is_paperwork]
    kinds = _by_path("--kind", hints.kinds, paths)
    codes = _by_path("--language", hints.languages, paths)
    settings = _by_path("--set", hints.settings, paths)
    drafts = []
    for path in paths:
        if holds_results(path):
            raise error_in(path, "results are written inside this folder. Name what is in it.")
        draft = Draft(path, kinds[path][-1] if kinds[path] else kind_of(path))
        if draft.kind not in KINDS:
            raise HexaplaError(f"There is no kind '{draft.kind}'. {suggestion(draft.kind, KINDS)}")
        draft.more = {key: value for text in settings[path] for key, value in _parsed(text).items()}
        draft.languages = _codes(",".join(codes[path]))
        if not draft.languages:
            find_languages(draft)
        drafts.append(draft)
    drafts = with_aligned_files_joined(drafts, [path for path in paths if kinds[path]])
    # Training text comes first, since the other sources are narrowed to its languages.
    for draft in sorted(drafts, key=lambda draft: draft.kind not in ("bible", "parallel")):
        _settle_languages(draft, drafts, ask)
    for draft in drafts:
        draft.read()
    return drafts


def trainable_directions(drafts: Sequence[Draft], to: str | None = None) -> list[Direction]:
    """A direction for each pair with parallel text: into `to`, English or the last one given."""
    bibles = dict.fromkeys(draft.languages[0] for draft in drafts if draft.kind == "bible")
    groups = [bibles, *(draft.languages for draft in drafts if draft.kind == "parallel")]
    directions: dict[Direction, Direction] = {}
    for codes in groups:
        ordered = sorted(codes, key=lambda code: (code == to, code == languages.ENGLISH))
        for code in ordered[:-1]:
            direction = Direction(code, ordered[-1])
            directions.setdefault(direction.pair, direction)
    return list(directions.values())


def _by_path(option: str, values: Sequence[str], paths: Sequence[Path]) -> dict[Path, list[str]]:
    found: dict[Path, list[str]] = {path: [] for path in paths}
    for value in values:
        # A path and a setting may both hold "=".
        cuts = ((Path(value[: m.start()]), value[m.end() :]) for m in re.finditer("=", value))
        if cut := next((cut for cut in cuts if cut[0] in found), None):
            found[cut[0]].append(cut[1])
        elif len(paths) == 1:
            found[paths[0]].append(value)
        else:
            raise HexaplaError(
                f"{option} '{value}' names none of the paths. Write {option} PATH=VALUE."
            )
    return found


def _parsed(setting: str) -> dict[str, Any]:
    try:
        parsed = yaml.safe_load(setting)
    except yaml.YAMLError:
        parsed = None
    if not isinstance(parsed, dict):
        raise HexaplaError(f"--set takes a setting such as 'column: text', not '{setting}'.")
    return parsed


def _codes(answer: str) -> list[str]:
    return answer.replace(",", " ").split()


def _settle_languages(draft: Draft, drafts: Sequence[Draft], ask: Ask | None) -> None:
    if draft.evidence != GIVEN:
        surest = sorted(drafts, key=lambda other: (other.evidence != GIVEN, other.kind != "bible"))
        preferred = [code for other in surest for code in other.languages]
        codes = {code: languages.as_in_project(code, preferred) for code in draft.languages}
        draft.languages = list(dict.fromkeys(codes.values()))
        if isinstance(files := draft.more.get("files"), dict):
            draft.more["files"] = {codes.get(code, code): name for code, name in files.items()}
        if draft.kind in ("dictionary", "testset"):
            trained = set(itertools.chain(*trainable_directions(drafts)))
            shared = [code for code in draft.languages if code in trained]
            draft.languages = shared if len(shared) > 1 else draft.languages
    what, example = ("language", "swh") if draft.kind in ONE_LANGUAGE else ("languages", "swh,eng")
    order = ", headwords first" if draft.kind == "dictionary" else ""
    while ask and not draft.has_its_languages:
        question = f"The {what} of {draft.path} ({draft.kind}{order}), such as {example}"
        draft.languages, draft.evidence = _codes(ask(question)), GIVEN
    if not draft.has_its_languages:
        found = f" from {', '.join(draft.languages)}" if draft.languages else ""
        raise error_in(
            draft.path,
            f"cannot tell its {what}{found}. It is of kind '{draft.kind}'. Add ISO 639 codes"
            f"{order}, as in {draft.option('--language', example)}.",
        )
