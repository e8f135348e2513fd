"""What was made of the sources, and what each condition trained on."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from hexapla.config.project import Project
from hexapla.corpus.summary import summarise_data
from hexapla.evaluate.scores import Scores
from hexapla.files import read_json
from hexapla.layout import Condition, Layout
from hexapla.report.blocks import Block, Table, Value, percent
from hexapla.sources.notebook import note_count
from hexapla.sources.notes import Note

INTRODUCTION = (
    "Every score rests on this text. No line is left out without a count and a reason here."
)


def blocks(
    project: Project, layout: Layout, finished: Mapping[Condition, Scores]
) -> Iterator[Block]:
    summary = [
        Table(
            "data-" + re.sub(r"\W+", "-", table.title[0].lower() + table.title[1:]),
            table.title,
            table.explanation,
            table.header,
            table.rows,
            folded=table.detail,
        )
        for table in summarise_data(project, layout).tables
    ]
    yield from sorted([*summary, *_mixes(layout, finished)], key=lambda table: table.folded)


def _mixes(layout: Layout, finished: Mapping[Condition, Scores]) -> Iterator[Table]:
    parts: list[list[Value]] = []
    counts: Counter[tuple[str, str, str]] = Counter()
    lines: Counter[Note] = Counter()
    for condition, scores in finished.items():
        name = str(condition)
        if left_out := scores["training"]["left_out"]:
            counts[name, "longer than the recipe's max_tokens", "dropped"] = left_out
        if not layout.mix_notes(condition).exists():
            continue
        mix = read_json(layout.mix_notes(condition))
        parts += [
            [name, part["direction"], part["part"], part["pairs"], percent(part["unknown_rate"])]
            for part in mix["parts"]
        ]
        notes = [Note(**fields) for fields in mix["notes"]]
        for note in notes:
            counts[name, note.reason, "dropped" if note.dropped else "kept"] += note_count(note)
        lines.update(dict.fromkeys(notes, 1))
    yield Table(
        "data-mixes",
        "What each condition trained on",
        "Unknown words are those that word-by-word translation had to copy.",
        ("Condition", "Direction", "Part", "Pairs", "Unknown words"),
        parts,
    )
    yield Table(
        "data-mix-notes",
        "Left out of a condition's training text",
        "These come on top of what the corpus itself leaves out.",
        ("Condition", "Reason", "Outcome", "Count"),
        [[*key, count] for key, count in counts.items()],
    )
    yield Table(
        "data-mix-lines",
        "Lines left out of a condition's training text",
        "Each line once, with the number of conditions that it concerns.",
        ("Place", "Reason", "Text", "Conditions"),
        [[note.place, note.reason, note.text, count] for note, count in lines.items()],
        folded=True,
    )
