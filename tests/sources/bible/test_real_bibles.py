"""Published Bibles, and the USFM technical committee's test suite."""

import re
import time
import unicodedata
from collections import defaultdict

import pytest
from lxml import etree

from hexapla.errors import HexaplaError
from hexapla.sources.bible.books import PROTESTANT_BOOKS
from tests.support.scripture import read, reasons


@pytest.mark.parametrize(
    ("kind", "name", "count"),
    [
        ("bibles", "eng-bsb-aquifer", 31_086),
        ("bibles", "eng-bsb", 31_084),
        ("bibles", "eng-web", 31_103),
        ("bibles", "swh-okcv", 31_103),
        ("bibles", "ita-riveduta", 31_102),
        ("bibles", "eus-leizarraga-nt", 7_952),
        ("formats", "osis-milestone-eng-oeb", 11_722),
        ("formats", "usfx-chr", 7_957),
    ],
)
def test_each_verse_is_read_or_counted_as_empty(corpora, kind, name, count):
    path = corpora(kind) / name
    start = time.process_time()
    verses, notes = read(path, versification="english")
    assert time.process_time() - start < 3
    places = [*verses, *(note.place for note in notes if note.reason == "empty verse")]
    assert sum(p[:3] in PROTESTANT_BOOKS and not p.endswith(":0") for p in places) == count


def test_the_basque_in_osis_and_zefania_agree(corpora):
    osis, zefania = (read(corpora("formats") / name)[0] for name in ("osis-eus", "zefania-eus"))
    assert len(osis) == 7_958
    assert osis == zefania


def test_the_swahili_in_usx_and_usfm_agree(corpora):
    usx, _ = read(corpora("formats") / "usx-swh-okcv")
    usfm, _ = read(corpora("bibles") / "swh-okcv")
    assert usx == {
        ref: text for ref, text in usfm.items() if ref[:3] in ("RUT", "JON", "MRK", "3JN")
    }


def suite(corpora, verdict):
    cases = (corpora("formats") / "usfm-tcdocs").rglob("origin.usfm")
    metadata = {case: etree.parse(case.with_name("metadata.xml")) for case in sorted(cases)}
    return [case for case, tree in metadata.items() if tree.findtext("validated") == verdict]


HEADING = re.compile(r"(s|ms|mt|mte|sd|is|imt)\d?|mr|sr|r|sp|qa|cl|cd|rem|ip|iex")
ASIDES = """ancestor-or-self::*[self::note or self::figure or self::sidebar
or self::char[contains('/rq/fm/pro/va/vp/ca/', concat('/', @style, '/'))]]"""


def letters_of_usx(path):
    """Each verse's text without spaces, found by XPath and with none of our reader's code."""
    verses = defaultdict(list)
    for node in etree.parse(path).xpath("//text()"):
        owner = node.getparent() if node.is_text else node.getparent().getparent()
        if owner.xpath(ASIDES):
            continue
        styles = owner.xpath("ancestor-or-self::para/@style")
        before = "(preceding::*|ancestor-or-self::*{})[self::chapter or self::verse][@number]"
        marks = node.getparent().xpath(before.format("|descendant::*" if node.is_tail else ""))
        if marks and marks[-1].tag == "verse" and not any(map(HEADING.fullmatch, styles)):
            chapter = [mark for mark in marks if mark.tag == "chapter"][-1].get("number")
            verses[chapter, marks[-1].get("number")].append("".join(node.split()))
    return {
        place: unicodedata.normalize("NFC", "".join(parts))
        for place, parts in verses.items()
        if any(parts)
    }


def test_each_valid_case_gives_the_verse_text_of_its_usx(corpora):
    cases = suite(corpora, "pass")
    assert len(cases) == 122
    for case in cases:
        verses, notes = read(case, versification="english")
        assert verses == read(case.with_name("origin.xml"), versification="english")[0], case
        expected = letters_of_usx(case.with_name("origin.xml"))
        ours = "".join("".join(t.split()) for ref, t in verses.items() if not ref.endswith(":0"))
        if "verse given twice" in reasons(notes):  # Excerpts from several chapters under one.
            assert set(ours) == set("".join(expected.values())), case
        else:
            assert len(ours) == sum(map(len, expected.values())), case
            assert all(text in ours for text in expected.values()), case


def test_each_invalid_case_is_refused_or_read_without_loss(corpora):
    cases = suite(corpora, "fail")
    assert len(cases) == 33
    for case in cases:
        try:
            verses, notes = read(case)
        except HexaplaError as error:
            assert str(case) in str(error)
            continue
        text = case.read_text(encoding="utf-8-sig").partition("\\v ")[2]
        text = re.sub(
            r"\\(f|x|fig) .*?\\\1\*|\|[^\\]*(?=\\\+?\w*\*)|\\[sr]\d? .*|\\\+?[\w-]+", " ", text
        )
        kept = " ".join([*verses.values(), *(note.text for note in notes)])
        assert all(word in kept for word in re.findall(r"[^\W\d]+", text)), case
