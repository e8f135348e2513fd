import gzip
import textwrap
import time
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.config.sources import TextSource
from hexapla.errors import HexaplaError
from hexapla.sources.extract import extract_source
from hexapla.sources.notebook import LISTED_PER_REASON
from tests.support.sources import extract, save

STORY = [
    "The rains came late that year, and the farmers of the Rift Valley waited for them.",
    "Mr. Okello planted his maize twice, but nothing grew in the lower fields.",
    "Then the Tana River rose in one night and took the new bridge away with it.",
    "Nobody in the village had ever seen the water so high.",
]
GIGAWORD = """<DOC id="X1" type="story" >
<HEADLINE>
Rain at last
</HEADLINE>
<DATELINE>
NAIROBI
</DATELINE>
<TEXT>
<P>
It rained on Smith &amp;
Sons. Nobody minded.
</P>
<P>
A < B
</P>
</TEXT>
</DOC>
<DOC id="X2" type="other" >
<TEXT>
Leeds 2 Hull 1
</TEXT>
</DOC>
"""


def sentences_of(path, content, **settings):
    return extract("text", save(path, content), **settings).lines


@given(width=st.integers(30, 120), ending=st.sampled_from(["\n", " \r\n", "\n\n"]))
def test_wrapping_changes_no_sentence(tmp_path_factory, width, ending):
    text = ending.join(textwrap.wrap(" ".join(STORY), width))
    found = sentences_of(tmp_path_factory.getbasetemp() / "wrapped.txt", text)
    assert found == STORY or (ending == "\n\n" and " ".join(found) == " ".join(STORY))


@pytest.mark.parametrize("layout", [None, "wrapped"])
@pytest.mark.parametrize("gap", ["\n\n\f\n\n", "\n\n\f", "\f"])
def test_a_form_feed_in_mid_sentence_ends_no_sentence(tmp_path, gap, layout):
    text = f"We spoke. We then went to the United{gap}Nations in New York.\n"
    assert sentences_of(tmp_path / "a.txt", text, layout=layout) == [
        "We spoke.",
        "We then went to the United Nations in New York.",
    ]


def test_headings_stay_apart_and_broken_words_are_mended(tmp_path):
    text = f"A hard year\n{STORY[0]} {STORY[1]}\nThe least-\nfunded vil\u00ad\nlage won.\n"
    assert sentences_of(tmp_path / "a.txt", text) == [
        "A hard year",
        *STORY[:2],
        "The least-funded village won.",
    ]


@pytest.mark.parametrize("start", ["line", "Line"])
def test_lines_without_punctuation_are_not_joined(tmp_path, start):
    lines = [f"{start} number {number} of the transcript" for number in range(40)]
    assert sentences_of(tmp_path / "a.txt", "\n".join(lines)) == lines


def test_the_layout_can_be_given(tmp_path):
    path, text = tmp_path / "a.txt", "One. Two\nthree.\n\nFour"
    assert sentences_of(path, text, layout="sentences") == ["One. Two", "three.", "Four"]
    assert sentences_of(path, text, layout="paragraphs") == ["One.", "Two", "three.", "Four"]
    assert sentences_of(path, text, layout="wrapped") == ["One.", "Two three.", "Four"]


def test_text_is_composed_and_otherwise_untouched(tmp_path):
    kept = "¿«ﬁne» ½ ng’ombe chʼéé 10\u00a0km a\u200bb क्\u200dषि a.b@example.org “x”।"
    assert sentences_of(tmp_path / "a.txt", f"Cafe\u0301 {kept}") == [f"Café {kept}"]


def test_rules_apply_in_order(tmp_path):
    settings = {"remove": [r"\[\d+\]"], "replace": [["c", "k"]], "spelling": {"eng": [("k", "q")]}}
    assert sentences_of(tmp_path / "a.txt", "A [1] cat.", **settings) == ["A qat."]


def test_a_folder_is_read_without_its_paperwork_and_each_drop_is_noted(tmp_path):
    save(tmp_path / "README.txt", "About this."), save(tmp_path / "LICENSE", "Terms.")
    save(tmp_path / "a.txt", "One two three. One two three four.\n\n12.\n")
    save(tmp_path / "b" / "b.txt.gz", gzip.compress(b"Five.\nOne two three.\n"))
    found = extract("text", tmp_path, max_words=3)
    assert found.lines == ["One two three.", "Five."]
    assert [note[:3] for note in found.notes] == [
        ("sentence too long", "a.txt:1", "One two three four."),
        ("no words", "a.txt:3", "12."),
        ("repeated sentence", "b/b.txt.gz:2", "One two three."),
    ]
    assert extract("text", tmp_path, files="b").lines == ["Five.", "One two three."]


def test_gigaword_gives_the_paragraphs_of_its_stories(tmp_path):
    found = extract("text", save(tmp_path / "afp_eng_199405.gz", gzip.compress(GIGAWORD.encode())))
    assert found.lines == ["It rained on Smith & Sons.", "Nobody minded.", "A < B"]
    assert found.reasons == {"document that is not a story": 1}
    with pytest.raises(HexaplaError, match="line 10: the file ends in the middle"):
        extract("text", save(tmp_path / "cut", GIGAWORD.partition("Sons")[0]))


def test_a_table_gives_one_column(tmp_path):
    path, table = tmp_path / "a.csv", 'title,text\nRain,"It fell. We ran.\n\nIt stopped."\n'
    assert sentences_of(path, table) == ["It fell.", "We ran.", "It stopped."]
    assert sentences_of(path, table, column="Title") == ["Rain"]
    assert sentences_of(path, table, column=1) == ["Rain"]
    with pytest.raises(HexaplaError, match=r"no column is headed 'titel'\. Did you mean 'title'"):
        sentences_of(path, table, column="titel")
    with pytest.raises(HexaplaError, match="Give `column`"):
        sentences_of(path, table.replace("text", "story"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.txt", "", "no text in it"), ("a.txt", "12", "no words"), ("a.html", "<p>A.", "markup")],
)
def test_a_file_without_usable_text_is_an_error(tmp_path, name, content, cause):
    with pytest.raises(HexaplaError, match=cause):
        sentences_of(tmp_path / name, content)


def test_a_flood_of_notes_is_counted_but_not_listed(tmp_path):
    found = extract("text", save(tmp_path / "a.txt", "Again.\n" * 5001))
    assert found.reasons == {"repeated sentence": 5000}
    assert len(found.notes) == LISTED_PER_REASON + 1


def test_text_streams_fast_enough_for_a_million_lines_in_a_minute_and_500_mb(tmp_path):
    def read(count):
        lines = (f"{STORY[n % 4][:-1]} on day {n}.\n" for n in range(count))
        source = TextSource(kind="text", language="eng", path=save(tmp_path / "a", "".join(lines)))
        start = time.process_time()
        tracemalloc.reset_peak()
        extract_source(source, {}, tmp_path / "out", tmp_path / "notes")
        return (time.process_time() - start) / count, tracemalloc.get_traced_memory()[1] / count

    (small, _), (large, _) = read(4_000), read(40_000)
    assert large < min(60e-6, 2 * small)
    tracemalloc.start()
    try:
        assert read(10_000)[1] < 300
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("gap", ["\n", "\n\n\f\n\n"])
def test_a_title_at_the_end_of_a_line_ends_no_sentence(tmp_path, gap):
    text = (
        f"The lower fields were planted twice by old\nfriends of the farmer whom we call Mr.{gap}"
    )
    text += "Okello, and nothing grew.\n"
    assert sentences_of(tmp_path / "a.txt", text) == [" ".join(text.split())]


def test_the_numbers_before_sentences_are_not_text(tmp_path):
    text = "".join(f"{number}\t{sentence}\n" for number, sentence in enumerate(STORY, 1))
    assert sentences_of(tmp_path / "sentences.txt", text) == STORY
