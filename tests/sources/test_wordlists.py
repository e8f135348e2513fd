import pytest

from tests.support.sources import extract, save


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("words.txt", "mti\n\nmiti\nmti\n"),
        ("swh", "mti\tmti\tN;SG\n\nmti\tmiti\tN;PL\n"),
        ("counts.txt", "12\tmti\n7\tmiti\n"),
        ("words.csv", "lemma;form\nmti;mti\nmti;miti\n"),
        ("words.csv", "English,Swahili\ntree,mti\ntrees,miti\n"),
        ("words.tsv", "mti|miti\t<i>noun</i><br><ol><li>tree</li></ol>\n"),
    ],
)
def test_each_format_gives_the_distinct_forms(tmp_path, name, content):
    found = extract("wordlist", save(tmp_path / name, content), language="swh")
    assert found.lines == ["mti", "miti"]
