import subprocess
import sys
import tracemalloc

import pytest

from hexapla.config.bibles import BibleSource
from hexapla.errors import HexaplaError
from hexapla.segment import segmenter as module
from hexapla.segment.segmenter import Segmenter
from hexapla.sources.bible.extract import read_bible
from hexapla.text import normalise
from tests.support.segmenters import SCHEMES, TEXTS, learnt, shown


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_saved_segmenter_works_as_the_learnt_one(scheme, tmp_path):
    original = learnt(scheme, swh={"spelling": [["ʼ", "’"]]})
    original.save(tmp_path / "segmenter.json")
    loaded = Segmenter.load(tmp_path / "segmenter.json")
    assert loaded.languages == ["eng", "swh"]
    assert (loaded.spelling("swh"), loaded.spelling("eng")) == ([("ʼ", "’")], [])
    for language, lines in TEXTS.items():
        assert loaded.inventory(language) == original.inventory(language)
        assert shown(loaded, lines[1], language) == shown(original, lines[1], language)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_file_does_not_depend_on_the_order_of_the_text(scheme, tmp_path):
    learnt(scheme).save(tmp_path / "a")
    learnt(scheme, {code: TEXTS[code][::-1] for code in reversed(TEXTS)}).save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_using_a_segmenter_needs_no_heavy_library(tmp_path):
    learnt("syl", own={"eng": "bpe-20"}).save(tmp_path / "segmenter.json")
    program = """
import pathlib, sys
from hexapla.segment.segmenter import Segmenter
print(*Segmenter.load(pathlib.Path("segmenter.json")).segment("mtu", "swh"))
print({"pydantic", "pynini", "torch", "numpy", "subword_nmt"} & set(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert output == "m@ @tu\nset()\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read"),
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"format": 1, "languages": {}, "splitters": {"a": {"kind": "new"}}}', "damaged"),
        ('{"format": 2}', "has format 2"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, cause):
    if content:
        (tmp_path / "segmenter.json").write_text(content)
    with pytest.raises(HexaplaError, match=rf"segmenter\.json: .*{cause}"):
        Segmenter.load(tmp_path / "segmenter.json")


def test_an_unknown_language_gets_a_suggestion():
    with pytest.raises(HexaplaError, match=r"no language 'swa'\. Did you mean 'swh'"):
        learnt("tok").segment("mtu", "swa")


def test_a_stream_of_new_words_does_not_grow_memory(monkeypatch):
    monkeypatch.setattr(module, "_CACHED_CHARACTERS", 2000)
    segmenter = learnt("tok")
    tracemalloc.start()
    for number in range(10_000):
        assert segmenter.segment(f"({number})", "swh") == ["(@", str(number), "@)"]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 500_000


def assert_survives(lines, language):
    pytest.importorskip("pynini")
    for scheme in SCHEMES:
        segmenter = learnt(scheme, {language: lines})
        undone = [segmenter.undo(shown(segmenter, x, language).split(), language) for x in lines]
        assert undone == lines


def test_all_navajo_forms_survive_every_scheme(corpora):
    rows = (corpora("wordlists") / "unimorph-nav" / "nav").read_text("utf-8").splitlines()
    forms = sorted({normalise(row.split("\t")[1]) for row in rows if row})
    assert len(forms) == 11_036
    assert_survives(forms, "nav")


@pytest.mark.parametrize(
    ("language", "book"),
    [
        ("swh", "swh-okcv/01GENOKCV.SFM"),
        ("eng", "eng-web/02-GENeng-web.usfm"),
        ("hun", "hun-karoli/1Chr.json"),
        ("ita", "ita-riveduta/1Chr.json"),
    ],
)
def test_a_book_of_a_real_bible_survives_every_scheme(corpora, language, book):
    source = BibleSource(kind="bible", language=language, path=corpora("bibles") / book)
    verses = list(read_bible(source, normalise).verses.values())
    assert len(verses) > 900
    assert_survives(verses, language)
