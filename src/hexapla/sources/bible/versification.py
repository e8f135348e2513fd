"""Ways of numbering verses, read from Paratext's .vrs files, and conversion between them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files

from hexapla.errors import error_in
from hexapla.sources.bible.verses import TITLE, Chapter, Span

# In the order of Paratext's numbers for them, with the names of sil-machine's files.
VERSIFICATIONS = {
    "original": "org",
    "septuagint": "lxx",
    "vulgate": "vul",
    "english": "eng",
    "russian-protestant": "rsc",
    "russian-orthodox": "rso",
}

_SIDE = r"\s*(\w{3})\s+(\d{1,3}):(\d{1,3})[a-z]?(?:-(\d{1,3})[a-z]?)?\s*"
_MAPPING = re.compile(rf"(&?){_SIDE}={_SIDE}")
_COUNTS = re.compile(r"(\w{3})((?:\s+\d{1,3}:\d{1,3})+)(\s+END)?")

# Verses that English Bibles divide otherwise, of which its file gives one part or none.
_ENGLISH_ADDITIONS = """
NUM 26:1 = NUM 25:19
NUM 26:1 = NUM 26:1
1SA 20:42 = 1SA 20:42
1KI 22:43 = 1KI 22:43
1CH 12:4 = 1CH 12:4
PSA 13:6 = PSA 13:6
ISA 63:19 = ISA 63:19
ISA 64:1 = ISA 63:19
&2CO 13:12-13 = 2CO 13:12
2CO 13:14 = 2CO 13:13
"""

Links = dict[Span, list[Span]]


@dataclass(frozen=True)
class Versification:
    name: str
    last_verse: dict[Chapter, int] = field(default_factory=dict)
    to_original: Links = field(default_factory=dict)
    """The verses that the Hebrew or Greek text numbers otherwise."""

    @cached_property
    def from_original(self) -> Links:
        links = defaultdict(list)
        for verse, originals in self.to_original.items():
            for original in originals:
                links[original].append(verse)
        return dict(links)

    def amended(self, lines: Iterable[str], file: str) -> "Versification":
        """This versification, changed by the lines of a .vrs file."""
        last_verse, links = dict(self.last_verse), defaultdict(list)
        for number, whole_line in enumerate(lines, 1):
            line = whole_line.strip().removeprefix("#!").partition("#")[0].strip()
            if counts := _COUNTS.fullmatch(line):
                book, pairs = counts[1], [pair.split(":") for pair in counts[2].split()]
                last_verse |= {(book, int(chapter)): int(last) for chapter, last in pairs}
                if counts[3]:
                    end = int(pairs[-1][0])
                    last_verse = {
                        c: n for c, n in last_verse.items() if c[0] != book or c[1] <= end
                    }
            elif mapping := _MAPPING.fullmatch(line):
                for verse, original in _links(mapping):
                    links[verse].append(original)
            elif line and line[0] not in "-*":  # Those lines omit verses, or name their parts.
                raise error_in(
                    file, f"'{line[:60]}' is neither verse counts nor a mapping.", number
                )
        return Versification(self.name, last_verse, self.to_original | links)

    def convert(self, span: Span, target: "Versification") -> list[Span]:
        """The verses, in order, that hold the text of `span` in another versification."""
        verses = {new for verse in span.verses() for new in self._convert(verse, target)}
        return sorted(verses)

    def _convert(self, verse: Span, target: "Versification") -> list[Span]:
        last = self.last_verse.get(verse[:2], verse.first)
        if self is not target and verse.first > last:
            # A verse past the end of its chapter follows the last one, wherever that goes.
            end = max(self._convert(verse._replace(first=last, last=last), target))
            number = end.first + verse.first - last
            return [end._replace(first=number, last=number)]
        originals = self.to_original.get(verse, [verse])
        if (
            verse.first <= target.last_verse.get(verse[:2], 0)
            and all(
                self.from_original.get(old) == target.from_original.get(old) for old in originals
            )
            and originals == target.to_original.get(verse, [verse])
        ):
            return [verse]
        found = [new for old in originals for new in target.from_original.get(old, [old])]
        # The files map a Psalm's first verse to its title too where there is no title.
        untitled = [new for new in found if new.first != TITLE]
        return untitled if untitled and verse.first != TITLE else found


def _links(mapping: re.Match[str]) -> list[tuple[Span, Span]]:
    ours, theirs = (
        Span(book, int(chapter), int(first), max(int(last or 0), int(first)))
        for book, chapter, first, last in (mapping.groups()[1:5], mapping.groups()[5:])
    )
    if mapping[1]:
        return [(verse, other) for verse in ours.verses() for other in theirs.verses()]
    # The left side sets the length, as in Paratext.
    theirs = theirs._replace(last=theirs.first + ours.last - ours.first)
    return list(zip(ours.verses(), theirs.verses(), strict=True))


@cache
def versification_named(name: str) -> Versification:
    file = files("machine") / "scripture" / f"{VERSIFICATIONS[name]}.vrs.txt"
    lines = file.read_text(encoding="utf-8-sig").splitlines()
    # These map the Greek Daniel onto the Hebrew one, which would make two books of one.
    lines = [line for line in lines if not (line.startswith("DAG") and "= DAN" in line)]
    lines += _ENGLISH_ADDITIONS.splitlines() if name == "english" else []
    return Versification(name).amended(lines, str(file))
