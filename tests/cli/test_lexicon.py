from hexapla.corpus.examples import Example, write_set
from hexapla.direction import Direction
from hexapla.layout import TRAIN, Layout
from tests.support.tiny_model import WORDS, toy_pairs


def test_a_lexicon_is_printed_and_reads_back_as_a_dictionary(hexapla, tmp_path):
    pairs = toy_pairs(200, direction="eng-swh")
    examples = [Example(f"GEN 1:{n}", "a+b", *pair) for n, pair in enumerate(pairs, 1)]
    write_set(Layout(tmp_path), Direction("eng", "swh"), TRAIN, examples)
    printed = hexapla("lexicon", tmp_path, "swh-eng").stdout

    count = sum("moja" in swh.lower() for _, swh in pairs)
    first = next(example for example in examples if "moja" in example.second.lower())
    assert f"moja\tone\t{count}\t{count}\ta+b, {first.reference}\n" in printed
    (tmp_path / "lexicon.tsv").write_text(printed)
    read = hexapla("extract", "dictionary", tmp_path / "lexicon.tsv", "--languages", "swh,eng")
    expected = map("word\t{}\t{}".format, WORDS["swh"], WORDS["eng"])
    assert read.stdout.splitlines() == sorted(expected)


def test_a_pair_with_no_corpus_is_an_error(hexapla, tmp_path):
    result = hexapla("lexicon", tmp_path, "swh-eng")
    assert result.returncode == 1 and "has no corpus for swh-eng" in result.stderr
