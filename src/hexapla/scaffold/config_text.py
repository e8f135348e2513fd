"""The text of a commented config."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import regex
import yaml

from hexapla.config.fields import NAME
from hexapla.direction import Direction
from hexapla.errors import HexaplaError, suggestion
from hexapla.layout import DEV, DEV_BOOKS, TEST, TEST_BOOKS, TRAIN
from hexapla.scaffold.books import books_to_draft, books_to_hold_out, first_bibles
from hexapla.scaffold.sources import GIVEN, Draft
from hexapla.scaffold.survey import trainable_directions

_SOME_BOOKS = Counter(RUT=85, MRK=678, LUK=1151)
PLACEHOLDERS = (
    Draft(Path("resources/swahili-bible"), "bible", ["swh"], verses=_SOME_BOOKS),
    Draft(Path("resources/english-bible"), "bible", ["eng"], verses=_SOME_BOOKS),
)

_LONGEST_NAME = 60
_PLAIN = regex.compile(r"[./]*\p{L}[\w./-]*")
_CONFIG = """\
# `hexapla check` reads the sources and lists the conditions. `hexapla run` trains and scores them.
# Paths are relative to the folder in which you run these commands.

name: {name}  # Results go to results/<name>/.

sources:
{sources}
  # More can be added, each under a name of your choice:
  # my-bible: {{kind: bible, language: {source}, path: FOLDER}}
  # my-dictionary: {{kind: dictionary, languages: [{source}, {target}], path: FILE}}
  # my-sentences: {{kind: parallel, languages: [{source}, {target}], path: FILE}}
  # my-test: {{kind: testset, languages: [{source}, {target}], path: FILE}}
  # my-text: {{kind: text, language: {target}, path: FOLDER}}
  # my-forms: {{kind: wordlist, language: {source}, path: FILE}}

split:
  ratio: [7, 1, 2]  # The shares of the training, dev and test sets.
{split}
# Each entry trains one model for every combination of its lists.
experiments:
  - directions: {directions}  # Add {target}-{source} to translate the other way too.
    segmentations: [bpe-8k]  # Others: tok (words), syl (syllables), char, bpe-2k.
    data: [base, auto]  # auto adds names, and any dictionary and plain text.{mixes}
    recipes: [quick]  # Minutes on a CPU. Others, slower and better: standard, best.
    seeds: [1]
{drafts}"""
_BOOKS = """\
  # Whole books show how a model does on a book that it has never seen:
  # dev: [{}]
  # test: [{}]
"""
_DRAFTS = """
# The best condition is trained again on all verses, and drafts books that the target lacks:
# drafts:
#   first:
#     source: {source}
#     target: {target}
#     books: [{book}]  # Without this line, all of them.
"""
_HINTS = {
    "parallel": "# For mined text:  train_only: true  and  filter: {copies: true, alignment: 0.3}",
    "testset": "# Never trained on. With `role: dev` it may choose the best condition.",
}


def config_text(drafts: Sequence[Draft], name: str | None = None, to: str | None = None) -> str:
    directions = trainable_directions(drafts, to)
    if not directions:
        found = "; ".join(f"{d.path}: {d.kind} in {', '.join(d.languages)}" for d in drafts)
        raise HexaplaError(
            "There is nothing to train on: add Bibles in two languages, or parallel text. "
            f"Found {found or 'no data'}. --kind and --language correct what is wrong there."
        )
    codes = {code for direction in directions for code in direction}
    if to is not None and to not in codes:
        raise HexaplaError(f"--to: there is no parallel text in '{to}'. {suggestion(to, codes)}")
    if name is not None and not (regex.fullmatch(NAME, name) and len(name) <= _LONGEST_NAME):
        raise HexaplaError(f"--name becomes a folder's name. Write one such as {_as_name(name)}.")
    names = _source_names(drafts)
    source, target = direction = directions[0]
    split = requests = ""
    if bibles := first_bibles(drafts, direction):
        if books := books_to_hold_out(*bibles):
            split = _BOOKS.format(*books)
        if books := books_to_draft(*bibles):
            first, second = (_yaml(names[drafts.index(bible)]) for bible in bibles)
            requests = _DRAFTS.format(source=first, target=second, book=books[0])
    return _CONFIG.format(
        name=_yaml(name or str(directions[0])),
        sources="\n".join(
            line for item in zip(names, drafts, strict=True) for line in _entry(*item)
        ),
        source=source,
        target=target,
        split=split + _editions(names, drafts),
        directions=_yaml(list(map(str, directions))),
        mixes=_other_mixes(drafts, direction),
        drafts=requests,
    )


def remarks(drafts: Sequence[Draft], to: str | None = None) -> Iterator[str]:
    """What the config does, and what a user may expect of it that it will not do."""
    directions = trainable_directions(drafts, to)
    yield f"It translates {', '.join(map(str, directions))}."
    if bibles := first_bibles(drafts, directions[0]):
        source, target = bibles
        if books_to_draft(source, target):
            yield f"To draft books that {target.path} lacks, uncomment `drafts` in it."
        elif books_to_draft(target, source):
            option = f"--to {directions[0].source} --force"
            yield f"To draft books that {source.path} lacks, give this command again with {option}."
    targets = {direction.target for direction in directions}
    for draft in drafts:
        if draft.kind == "text" and (code := draft.languages[0]) not in targets:
            yield f"{draft.path} is plain text in {code}, which helps a model into {code}."


def _other_mixes(drafts: Sequence[Draft], direction: Direction) -> str:
    """Offers only those that the sources allow."""
    mixes = []
    if any(d.kind == "dictionary" and set(direction) == set(d.languages) for d in drafts):
        mixes.append("w2w (the dictionary's words)")
    if any(d.kind == "text" and d.languages == [direction.target] for d in drafts):
        mixes.append("bt-1x (back-translation)")
    return f"\n    # Others: {', '.join(mixes)}." if mixes else ""


def _source_names(drafts: Sequence[Draft]) -> list[str]:
    """A distinct name for each source, from its path."""
    names = [TRAIN, DEV, TEST, DEV_BOOKS, TEST_BOOKS]
    for draft in drafts:
        path = draft.path.absolute()
        stem = name = _as_name(path.name if path.is_dir() else path.name.partition(".")[0])
        number = 1
        while name in names:
            number += 1
            name = f"{stem}-{number}"
        names.append(name)
    return names[-len(drafts) :]


def _as_name(text: str) -> str:
    return "-".join(regex.findall(r"\w+", text.lower()))[:_LONGEST_NAME].rstrip("-") or "source"


def _entry(name: str, draft: Draft) -> Iterator[str]:
    yield f"  {_yaml(name)}:"
    for key, value in draft.settings.items():
        is_guess = key in ("language", "languages") and draft.evidence != GIVEN
        yield f"    {key}: {_yaml(value)}" + (f"  # Taken {draft.evidence}." if is_guess else "")
    if draft.kind in _HINTS:
        yield f"    {_HINTS[draft.kind]}"


def _editions(names: Sequence[str], drafts: Sequence[Draft]) -> str:
    """Names the scored Bibles, so that adding or renaming an edition never changes them."""
    bibles = [(n, d.languages[0]) for n, d in zip(names, drafts, strict=True) if d.kind == "bible"]
    first = {language: name for name, language in reversed(bibles)}
    if len(first) == len(bibles):
        return ""
    return f"  editions: {_yaml(sorted(first.values()))}  # The Bibles that are scored.\n"


def _yaml(value: object) -> str:
    """The value on one line. All text is quoted but what any version of YAML reads as text."""
    match value:
        case dict():
            return f"{{{', '.join(f'{_yaml(key)}: {_yaml(item)}' for key, item in value.items())}}}"
        case list():
            return f"[{', '.join(map(_yaml, value))}]"
        case str() if _PLAIN.fullmatch(value) and yaml.safe_load(value) == value:
            return value
        case str():
            return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=10**6).strip()
    return json.dumps(value, default=str)
