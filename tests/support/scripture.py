"""Reads and aligns small Bibles that a test writes."""

import random

from hexapla.config.bibles import BibleSource
from hexapla.corpus.bible_alignment import align_bibles, aligned_notes, pair_bibles
from hexapla.sources.bible.extract import extract_bible, read_bible
from hexapla.sources.bible.versification import versification_named
from hexapla.sources.cleaning import cleaner


def source_at(path, **settings):
    return BibleSource(kind="bible", language="und", path=path, **settings)


def read(path, **settings):
    """The verses that have text, by reference, and the notes."""
    source = source_at(path, **settings)
    bible = read_bible(source, cleaner(source, []))
    return {str(span): text for span, text in bible.verses.items() if text}, bible.notes


def written(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")
    return path


def reasons(notes):
    return [note.reason for note in notes]


def usfm(book, chapters):
    """`chapters` gives each chapter's verses, which are numbered from 1."""
    lines = [f"\\id {book}"]
    for chapter, verses in chapters.items():
        lines += [f"\\c {chapter}", *(f"\\v {n} {text}" for n, text in enumerate(verses, 1))]
    return "\n".join(lines)


def align(folder, **paths):
    """The pairs of the first two Bibles by reference, and the notes of aligning each Bible."""
    extracted = {name: folder / f"{name}.extracted" for name in paths}
    for name, path in paths.items():
        source = source_at(path)
        extract_bible(source, cleaner(source, []), extracted[name])
    align_bibles(extracted, folder / "aligned")
    pairs, _ = pair_bibles(folder / "aligned", *list(paths)[:2])
    notes = {name: aligned_notes(folder / "aligned", name) for name in paths}
    return {str(span): (first, second) for span, first, second in pairs}, notes


def invented_book(book, seed=1):
    """Chapters of English length whose verses are lists of word numbers, to spell in two ways."""
    draw = random.Random(seed)
    return {
        chapter: [draw.choices(range(100, 700), k=draw.randint(6, 20)) for _ in range(last)]
        for (name, chapter), last in versification_named("english").last_verse.items()
        if name == book
    }


def spelt(chapters, language):
    return {
        chapter: [" ".join(f"{language}{word}" for word in verse) for verse in verses]
        for chapter, verses in chapters.items()
    }
