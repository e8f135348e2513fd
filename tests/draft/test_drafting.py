import pytest

from hexapla.decode.translator import Translator
from hexapla.draft.drafting import draft_books
from hexapla.draft.reading import read_books
from hexapla.draft.translating import MOST_STRETCHES, Drafter
from hexapla.errors import HexaplaError
from tests.support.browser import browser_tab
from tests.support.drafts import MARKED_UP, bible_of, outline

START = "\\id RUT\n\\c 1\n\\p\n\\v 1 "


@pytest.fixture
def drafted(word_model, tmp_path):
    translator = Translator(word_model, threads=1, device="cpu")

    def draft(usfm):
        bible = bible_of(tmp_path / "bible", usfm)
        drafter = Drafter(translator, translator.direction())
        return next(draft_books(drafter, bible, read_books(bible), None))

    return draft


def test_markers_stand_by_the_same_words_as_in_the_source(drafted):
    usfm = drafted(MARKED_UP).usfm
    assert outline(usfm) == outline(MARKED_UP)
    assert usfm.partition("\\c 1\n")[2].splitlines() == [
        "\\s1 Three four",
        "\\r (Mathayo 12:40)",
        "\\p",
        "\\v 16 One \\nd two\\nd* three\\f + \\fr 1:16 \\ft Seven eight nine.\\f* four.",
        "\\v 17 Five six seven.\\x - \\xo 1:17 \\xt Mat 12:40\\x*",
        "\\c 2",
        "\\s1 Ten nine",
        "\\q1",
        "\\v 1 One",
        "\\q2 two three four",
        "\\b",
        "\\q1 five six.",
    ]


def test_what_the_model_writes_is_never_a_marker(drafted):
    # The model carries over what it does not know, which here is a backslash and a bar.
    usfm = drafted(START + "Moja \\ mbili \\nd tatu |\\nd* nne.").usfm
    assert outline(usfm) == ["c 1", "p", "v 1", "text", "nd", "text", "text"]
    assert "⧵" in usfm and "¦" in usfm


def test_a_footnotes_numbers_are_copied(drafted):
    draft = drafted(START + "Moja tatu.\\f + \\ft Saba 2,5 nane \\+xt Rut 1:2\\+xt*.\\f*")
    assert "\\ft Seven 2,5 eight \\+xt Rut 1:2\\+xt*.\\f*" in draft.usfm
    assert "Seven 2,5 eight Rut 1:2." in draft.page


def test_a_line_is_never_left_empty(drafted):
    source = START + "Moja" + "\n\\q2 moja" * 11
    assert outline(drafted(source).usfm) == outline(source)


def test_a_verse_in_too_many_parts_is_refused(drafted):
    with pytest.raises(HexaplaError, match="RUT 1:1: markers cut"):
        drafted(START + "\\q1 moja " * (MOST_STRETCHES + 1))


def test_the_page_shows_the_least_sure_verse_first_on_a_phone(drafted, tmp_path):
    verses = ["Moja mbili tatu.", "<b>Moja</b> <script>x()</script>", "שלום עולם " + "ם" * 200]
    usfm = START + "{}\n\\v 2 {}\n\\v 3 {}".format(*verses)
    path = tmp_path / "page.html"
    path.write_text(drafted(usfm).page, encoding="utf-8")
    with browser_tab(width=390) as tab:
        page = tab.page
        page.goto(path.as_uri())
        sources = page.locator(".source")
        assert sorted(sources.all_inner_texts()) == sorted(verses)
        assert sources.last.inner_text() == verses[0]
        confidences = list(map(int, page.locator(".confidence").all_inner_texts()))
        assert confidences == sorted(confidences) and confidences[0] < confidences[-1]
        hebrew = sources.filter(has_text="שלום")
        assert hebrew.evaluate("p => getComputedStyle(p).direction") == "rtl"
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.get_by_label("Book order").check()
        assert sources.last.bounding_box()["y"] < sources.first.bounding_box()["y"]
        assert (tab.errors, tab.requests) == ([], [path.as_uri()])
