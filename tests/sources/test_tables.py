import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexapla.errors import HexaplaError
from hexapla.sources.reading import files_under
from hexapla.sources.tables import table_rows
from tests.support.sources import save

CELL = st.text('ab ,;"\né', min_size=1, max_size=8).map(lambda text: f"x{text}y")


def rows_of(path, content=None):
    (file,) = files_under(path if content is None else save(path, content))
    return list(table_rows(file))


@given(
    rows=st.lists(st.lists(CELL, min_size=2, max_size=2), max_size=5),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_spreadsheet_saves_reads_back(tmp_path_factory, rows, separator, quoting):
    rows, text = [["swh", "eng"], *rows], io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    found = rows_of(tmp_path_factory.getbasetemp() / "saved.csv", text.getvalue())
    assert [cells for _, cells in found] == rows


def test_quotation_marks_in_plain_tsv_are_text(tmp_path):
    text = '"Njoo,\t"Come,\nsasa."\tnow."\n"Ndiyo."\t"Yes."\n'
    assert [cells for _, cells in rows_of(tmp_path / "a.tsv", text)] == [
        ['"Njoo,', '"Come,'],
        ['sasa."', 'now."'],
        ['"Ndiyo."', '"Yes."'],
    ]


def test_rows_have_the_number_of_their_first_line(tmp_path):
    text = 'sep=;\na;"b\nc"\n;\n\nd; e \n'
    assert rows_of(tmp_path / "a.csv", text) == [(2, ["a", "b\nc"]), (6, ["d", "e"])]


def test_a_csv_of_one_column_loses_its_quoting(tmp_path):
    found = rows_of(tmp_path / "a.csv", 'text\n"Well, yes."\nNo.\nNever.\n')
    assert [cells for _, cells in found] == [["text"], ["Well, yes."], ["No."], ["Never."]]


def test_an_unclosed_quotation_mark_does_not_swallow_rows(tmp_path):
    with pytest.raises(HexaplaError, match=r"a\.csv, line 2: a quotation mark"):
        rows_of(tmp_path / "a.csv", 'a,b\nc,"d\ne,f\n')


def test_a_workbook_is_read_from_its_one_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    words = book.create_sheet("Words")
    for row in (["saba", 7], [], ["mti"]):
        words.append(row)
    book.save(tmp_path / "a.xlsx")
    assert rows_of(tmp_path / "a.xlsx") == [(1, ["saba", "7"]), (3, ["mti", ""])]
    book.create_sheet("More").append(["maji", "water"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(HexaplaError, match=r"several sheets hold data \(Words, More\)"):
        rows_of(tmp_path / "a.xlsx")


def test_a_damaged_workbook_is_named(tmp_path):
    with pytest.raises(HexaplaError, match=r"a\.xlsx: cannot be read as an Excel workbook"):
        rows_of(tmp_path / "a.xlsx", "a,b")
