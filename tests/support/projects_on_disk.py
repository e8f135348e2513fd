"""Tiny projects, written as a user's files and built by the real stages."""

import hashlib

from hexapla.config.project import Project
from hexapla.corpus.dry_build import build_data
from hexapla.layout import Layout

CHAPTER_LENGTHS = {"RUT": (22, 23, 18, 22), "JON": (17, 10, 10, 11), "TIT": (16, 15, 15)}


def invented(*names, words=8):
    """A sentence of made-up words, the same for the same names."""
    digest = iter(hashlib.shake_128(repr(names).encode()).digest(3 * words))
    syllables = [consonant + vowel for consonant in "bdklmnst" for vowel in "aeiu"]
    text = " ".join("".join(syllables[next(digest) % 32] for _ in range(3)) for _ in range(words))
    return f"{text.capitalize()}."


def verses(edition, books=CHAPTER_LENGTHS):
    """A Bible's text by reference. Its verses vary in length as they do in other editions."""
    references = [
        f"{book} {chapter}:{verse}"
        for book in books
        for chapter, length in enumerate(CHAPTER_LENGTHS[book], 1)
        for verse in range(1, length + 1)
    ]
    return {
        reference: invented(edition, reference, words=6 + ord(invented(reference)[2]) % 13)
        for reference in references
    }


def bible(folder, name, language, text=None):
    books = {}
    for reference, words in (text or verses(name)).items():
        book, place = reference.split()
        chapter, verse = place.split(":")
        books.setdefault(book, {}).setdefault(chapter, []).append(f"\\v {verse} {words}\n")
    (folder / name).mkdir(parents=True)
    for book, chapters in books.items():
        body = "".join(f"\\c {n}\n\\p\n{''.join(lines)}" for n, lines in chapters.items())
        (folder / name / f"{book}.usfm").write_text(f"\\id {book}\n{body}", encoding="utf-8")
    return {name: {"kind": "bible", "language": language, "path": folder / name}}


def table(folder, name, languages, rows, kind="parallel", **settings):
    path = folder / f"{name}.tsv"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text("".join("\t".join(row) + "\n" for row in [languages, *rows]), encoding="utf-8")
    return {name: {"kind": kind, "languages": languages, "path": path, **settings}}


def built(folder, sources, pairs=("eng-swh",), **settings):
    project = Project.model_validate(
        {"name": "test", "sources": sources, "experiments": [{"directions": pairs}], **settings}
    )
    layout = Layout(folder / "results")
    build_data(project, layout, announce=str)
    return project, layout
