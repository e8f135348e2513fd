"""Reads the Universal Declaration of Human Rights, as "UDHR in XML" publishes it."""

from collections.abc import Iterator, Sequence

from hexapla.errors import error_in
from hexapla.sources.reading import UserFile
from hexapla.sources.xml import parse_xml, text_of


def udhr_articles(files: Sequence[UserFile]) -> Iterator[tuple[str, list[str]]]:
    """The preamble and each article whole: translations divide their paragraphs differently."""
    editions = [_parts(file) for file in files]
    for place in dict.fromkeys(place for edition in editions for place in edition):
        yield place, [edition.get(place, "") for edition in editions]


def _parts(file: UserFile) -> dict[str, str]:
    parts = {}
    for part in parse_xml(file).iterchildren("{*}preamble", "{*}article"):
        place = f"article {part.get('number')}" if part.get("number") else "preamble"
        if place in parts:
            raise error_in(str(file), f"{place} is there twice.", part.sourceline)
        parts[place] = " ".join(map(text_of, part.iter("{*}para")))
    return parts
