"""The readers on published files. The counts are those of docs/sources.md."""

import pytest

from hexapla.config.sources import DictionarySource
from hexapla.sources.dictionary.formats import dictionary_files, entries_of
from hexapla.sources.notebook import Notebook
from tests.support.sources import extract


@pytest.mark.parametrize(
    ("path", "languages", "entries", "pair"),
    [
        ("freedict-swh-eng/swh-eng.tei", "swh eng", 2658, ("abudu", "revere")),
        ("freedict-swh-eng/eng-swh.tei", "swh eng", 1450, ("taya", "jaw")),
        ("apertium-eu-en", "eus eng", 14356, ("aintzat hartu", "take into consideration")),
        ("wiktionary", "nav eng", 4304, ("Mééndawin", "Mandarin")),
        ("wiktionary", "eus eng", 4265, ("adelatu", "repair")),
        ("wiktionary", "eng scn", 1729, ("go out", "nesciri")),
        ("apertium-eng-ita-scn", "scn eng", 19069, ("astedda", "split piece of wood")),
    ],
)
def test_every_entry_of_a_dictionary_is_read(corpora, path, languages, entries, pair):
    settings = {"path": corpora("dictionaries") / path, "languages": languages.split()}
    source, notebook = DictionarySource(kind="dictionary", **settings), Notebook()
    ((file, format),) = dictionary_files(source, notebook).items()
    found = entries_of(file, format, source, notebook)
    assert len({e.line for e in found if e.unusable != "sense with no translation"}) == entries
    assert pair in extract("dictionary", **settings).pairs("word")


def test_a_toolbox_dictionary_with_its_own_habits(corpora):
    found = extract("dictionary", corpora("dictionaries") / "mdf-teanu", languages=["tkw", "eng"])
    assert ("ngatene abia", "everything") in found.pairs("word")
    assert ("A-tomoli!", "You're lying!") in found.pairs("example")
    assert len(found.pairs("example")) == 2820
    assert not [row for row in found.rows if "|" in "".join(row)]


@pytest.mark.parametrize(
    ("path", "languages", "pair"),
    [
        ("lift-pylift/FlexLiftExport.lift", "tww eng", ("sasia", "daylight")),
        ("lift-pylift/tiny_with_example.lift", "tww tpi", ("a mamimo iefimo", "mi shutim pik")),
        ("lift-sango", "sag fra", ("kêtê ngû sô asua pëpe", "point d'eau")),
    ],
)
def test_lift_exports(corpora, path, languages, pair):
    found = extract("dictionary", corpora("dictionaries") / path, languages=languages.split())
    assert pair in found.texts


@pytest.mark.parametrize(
    ("kind", "path", "languages", "count"),
    [
        ("parallel", "oldi-seed", "scn eng", 6193),
        ("parallel", "wikimatrix-ita-scn", "ita scn", 11231),
        ("parallel", "tatoeba-eng-eus", "eus eng", 1060),
        ("parallel", "tatoeba-eng-swa", "swh eng", 387),
        ("parallel", "tatoeba-eng-ita", "ita eng", 17320),
        ("testset", "flores200-devtest", "eng eus hun ita scn swh", 1012),
        ("testset", "ntrex128", "eng eus hun ita swh", 1997),
        ("testset", "udhr", "eng eus nav", 31),
    ],
)
def test_aligned_text_is_whole(corpora, kind, path, languages, count):
    folder = corpora("testsets" if kind == "testset" else kind)
    found = extract(kind, folder / path, languages=languages.split())
    assert len(found.rows) == count
    assert all(map(all, found.rows))


@pytest.mark.parametrize(
    ("path", "count"), [("unimorph-nav", 11036), ("napizia-scn/dieli-cchiu-vocab.txt", 25651)]
)
def test_word_lists_are_whole(corpora, path, count):
    assert len(extract("wordlist", corpora("wordlists") / path).rows) == count


def test_wrapped_speeches_and_news_become_whole_sentences(corpora):
    speeches = extract("text", corpora("mono") / "eng-ungdc", files="Session 68*").lines
    whole = [line for line in speeches if not line[0].islower() and line[-1] in ".?!”"]
    assert len(whole) > 0.99 * len(speeches) > 14_000
    news = extract("text", corpora("mono") / "eng-wikinews").lines
    assert "A total of 39 are confirmed dead" in {line.partition(",")[0] for line in news}
