"""Reads Toolbox and Shoebox dictionaries, with MDF's markers or the user's own."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexapla.config.sources import Markers
from hexapla.errors import error_in
from hexapla.sources.dictionary.entry import UNTAGGED, Entry, Tagged, affix_if, tagged, untagged
from hexapla.sources.reading import UserFile

# MDF ends a marker with a letter for the language: \ge, \gn and \gr are all glosses.
_LANGUAGES = {"e": "en", "n": "national", "r": "regional"}
_FIELD = re.compile(r"\s*\\(\S+)\s?(.*)")
_STYLE = re.compile(r"\|\w+\{([^{}]*)\}|\b(?:f[vern]|u[cl]|sc):(?=\S)")


class _Field(NamedTuple):
    line: int
    marker: str
    text: str


def is_toolbox(file: UserFile) -> bool:
    return bool(re.search(rb"(?:^|[\r\n]|\xef\xbb\xbf)[ \t]*\\(?:lx|_sh)\s", file.head()))


def toolbox_entries(file: UserFile, markers: Markers) -> Iterator[Entry]:
    records = list(_groups(_fields(file), _bare(markers.headword)))
    present = {field.marker for record in records for field in record}
    for marker in _bare([*markers.gloss, *markers.translation]):
        if records and marker not in present:
            cause = f"no field has the marker \\{marker}. It has: {', '.join(sorted(present))}."
            raise error_in(str(file), cause)
    records = [record for record in records if record[0].marker in _bare(markers.headword)]
    if not records:
        cause = f"no entry begins with \\{markers.headword[0]}. Give `markers: {{headword: ...}}`."
        raise error_in(str(file), cause)
    for record in records:
        yield from _words(record, markers)
        yield from _examples(record, markers)


def _words(record: list[_Field], markers: Markers) -> Iterator[Entry]:
    cited = [field.text for field in record if field.marker == "lc" and field.text]
    heads = untagged(*cited or [record[0].text])
    senses = []
    for part in _groups(record, ["ps"]):
        unusable = affix_if(part[0].text) if part[0].marker == "ps" else ""
        for sense in _groups(part, ["sn"]):
            glosses = _texts(sense, markers.gloss, "d") | _texts(sense, markers.gloss, "g")
            if glosses:
                senses.append(Entry("word", sense[0].line, heads, glosses, unusable))
    yield from senses or [Entry("word", record[0].line, heads, {})]


def _examples(record: list[_Field], markers: Markers) -> Iterator[Entry]:
    for fields in _groups(record, _bare(markers.example)):
        first = fields[0]
        if first.marker in _bare(markers.example) and first.text:
            translations = _texts(fields, markers.translation, "x")
            yield Entry("example", first.line, untagged(first.text), translations)


def _texts(fields: list[_Field], given: list[str], prefix: str) -> Tagged:
    """The fields with the user's markers or, with none given, MDF's markers of one kind."""
    tags = dict.fromkeys(_bare(given), UNTAGGED) or {
        prefix + letter: tag for letter, tag in _LANGUAGES.items()
    }
    return tagged((tags[field.marker], field.text) for field in fields if field.marker in tags)


def _fields(file: UserFile) -> Iterator[_Field]:
    """A field runs on over the lines that have no marker."""
    start, marker, parts = 0, "", list[str]()
    for number, line in enumerate([*file.text().split("\n"), "\\end"], 1):
        if field := _FIELD.match(line):
            if marker:
                yield _Field(start, marker, _STYLE.sub(r"\1", " ".join(parts)).strip())
            start, marker, parts = number, field[1], [field[2]]
        else:
            parts.append(line)


def _groups(fields: Iterable[_Field], starts: list[str]) -> Iterator[list[_Field]]:
    """The fields, cut before each that has one of these markers."""
    group: list[_Field] = []
    for field in fields:
        if group and field.marker in starts:
            yield group
            group = []
        group.append(field)
    if group:
        yield group


def _bare(markers: list[str]) -> list[str]:
    return [marker.removeprefix("\\") for marker in markers]
