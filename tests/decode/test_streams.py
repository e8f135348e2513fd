import threading

import pytest

from hexapla.decode.streams import bursts
from hexapla.errors import HexaplaError


def test_a_burst_ends_when_the_writer_pauses():
    answered = threading.Event()

    def writer():
        yield "first"
        assert answered.wait(30)
        yield from map(str, range(2000))

    runs = bursts(writer())
    assert list(next(runs)) == ["first"]
    answered.set()
    assert [line for run in runs for line in run] == list(map(str, range(2000)))


def test_an_error_follows_the_lines_before_it():
    def writer():
        yield from ("a", "b")
        raise HexaplaError("line 3")

    seen = []
    with pytest.raises(HexaplaError, match="line 3"):
        for run in bursts(writer()):
            seen += list(run)
    assert seen == ["a", "b"]
