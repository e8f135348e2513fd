import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.decode.translator import Translator
from hexapla.direction import Direction
from hexapla.errors import HexaplaError
from hexapla.serve import batching
from hexapla.serve.languages import public_codes
from hexapla.serve.listening import listen
from hexapla.serve.markup import Markup


def test_a_short_code_is_given_only_where_it_is_clear():
    assert public_codes(["swh", "eng", "scn", "qaa", "quz", "quy"]) == {
        "swh": "sw",
        "eng": "en",
        **{code: code for code in ("scn", "qaa", "quz", "quy")},
    }


@given(
    st.lists(st.sampled_from(["<p>", "</p>", "<a b='>'>", "<!--x-->", "<pre>y</pre>", "a", "&lt;"]))
)
def test_markup_stays_as_written(parts):
    document = "".join(parts)
    markup = Markup(document)
    assert markup.with_texts(markup.texts) == document
    assert "".join(markup.texts) == html.unescape("".join(p for p in parts if p[0] != "<"))


def test_a_full_queue_refuses_more(word_model, monkeypatch):
    monkeypatch.setattr(batching, "MOST_WAITING", 0)
    with pytest.raises(batching.Busy):
        batching.Batcher(Translator(word_model), None).submit(["a"], Direction("swh", "eng"), 1)


def test_a_port_in_use_is_an_error():
    with listen("127.0.0.1", 0) as first, pytest.raises(HexaplaError, match="--port"):
        listen("127.0.0.1", first.getsockname()[1])
