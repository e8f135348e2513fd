import pytest
import yaml

from tests.support.segmenters import TEXTS, learnt, shown

SWAHILI = "".join(f"{line}\n" for line in TEXTS["swh"])


def test_syllables_line_for_line(hexapla):
    text = "\ufeffbatzuetan,\r\n\r\n  ahizpa\fa\u2028a"
    result = hexapla("segment", "--scheme", "syl", "--language", "eus", input=text)
    assert result.stdout == "ba@ @tzu@ @e@ @tan @,\n\na@ @hiz@ @pa a a\n"


@pytest.mark.parametrize("scheme", ["char", "bpe-30"])
def test_undo_needs_no_learning(hexapla, scheme):
    options = ("segment", "--scheme", scheme, "--language", "swh")
    pieces = hexapla(*options, input=SWAHILI).stdout
    assert pieces.startswith(shown(learnt(scheme, {"swh": TEXTS["swh"]}), TEXTS["swh"][0], "swh"))
    assert hexapla(*options, "--undo", input=pieces).stdout == SWAHILI


def test_bpe_from_a_named_file_or_a_model(hexapla, tmp_path):
    (tmp_path / "text.txt").write_text(SWAHILI, "utf-8")
    learnt("bpe-500").save(tmp_path / "segmenter.json")
    options = ("segment", "--language", "swh")
    result = hexapla(
        *options, "--scheme", "bpe-500", "--learn-from", tmp_path / "text.txt", input="yao"
    )
    assert result.stdout == "yao\n"
    assert "not the 500 asked for" in result.stderr
    assert hexapla(*options, "--model", tmp_path, input="children").stdout == "children\n"


def test_an_induced_description_can_be_edited_and_tried(hexapla, tmp_path):
    pytest.importorskip("pynini")
    config = yaml.safe_load(
        hexapla("segment", "--describe", "--language", "xyz", input=SWAHILI).stdout
    )
    assert config["languages"]["xyz"]["syllables"]["vowels"] == "a e i o u"
    config["languages"]["xyz"]["syllables"]["onsets"] = "mb"
    config |= {
        "name": "mine",
        "sources": {"text": {"kind": "text", "language": "xyz", "path": "text.txt"}},
        "experiments": [{"directions": ["xyz-eng"]}],
    }
    (tmp_path / "my.yaml").write_text(yaml.safe_dump(config))
    options = ("--scheme", "syl", "--language", "xyz", "--config", tmp_path / "my.yaml")
    assert hexapla("segment", *options, input="tumba").stdout == "tu@ @mba\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--scheme sil --language eus", "Did you mean 'syl'?"),
        ("--scheme syl", "--language eus"),
        ("--scheme syl --language Basque", "not 'Basque'"),
        ("--language eus", "name a --scheme"),
        ("--language eus --model absent", "no such model"),
        ("--language eus --scheme tok --learn-from absent", "no such file"),
        ("--language eus --scheme tok", "standard input, line 2: this is not UTF-8"),
    ],
)
def test_mistakes_get_a_message(hexapla, tmp_path, options, message):
    (tmp_path / "latin1").write_bytes(b"a\n\xf1\n")
    with (tmp_path / "latin1").open() as text:
        result = hexapla("segment", *options.split(), stdin=text, cwd=tmp_path)
    assert result.returncode == 1
    assert message in result.stderr


def test_a_folders_readme_is_not_learnt_from(hexapla, tmp_path):
    (tmp_path / "text.txt").write_text("ab ab", "utf-8")
    (tmp_path / "README.md").write_text("cd cd", "utf-8")
    options = ("--language", "swh", "--scheme", "bpe-9", "--learn-from", tmp_path)
    assert hexapla("segment", *options, input="ab cd").stdout == "ab c@@ d\n"
