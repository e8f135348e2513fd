import bz2
import gzip
import lzma
import zipfile

import pytest

from hexapla.errors import HexaplaError
from hexapla.sources.reading import MAX_LINE_CHARACTERS, MAX_WHOLE_FILE_BYTES, files_under
from hexapla.sources.xml import parse_xml, root_tag, stream_xml, text_of
from tests.support.sources import save


def only_file(path, content):
    (file,) = files_under(save(path, content))
    return file


def test_a_folder_and_its_zip_list_the_same_files(tmp_path):
    names = ["b/2.txt", "a.txt", ".DS_Store", "__MACOSX/a.txt", ".git/config", "~$a.xlsx"]
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name in names:
            archive.write(save(tmp_path / "folder" / name, name), name)
    for path in (tmp_path / "folder", tmp_path / "all.zip"):
        found = [(file.name, file.text()) for file in files_under(path)]
        assert found == [("a.txt", "a.txt"), ("b/2.txt", "b/2.txt")]


def test_a_link_back_to_the_folder_is_followed_once(tmp_path):
    save(tmp_path / "a.txt", "a")
    (tmp_path / "again").symlink_to(tmp_path)
    assert [file.name for file in files_under(tmp_path)] == ["a.txt"]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_are_read_and_damaged_ones_named(tmp_path, suffix, module):
    packed = module.compress(b"one\ntwo\n")
    file = only_file(tmp_path / f"a.TXT.{suffix}", packed)
    assert (file.suffix, list(file.lines())) == (".txt", ["one", "two"])
    with pytest.raises(HexaplaError, match=rf"cut\.{suffix}: cannot be read"):
        list(only_file(tmp_path / f"cut.{suffix}", packed[:-12]).lines())


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_byte_order_mark_and_any_line_ending_read_alike(tmp_path, ending):
    file = only_file(tmp_path / "a.txt", f"\ufeffa\u2028b\fc{ending}d{ending}")
    assert list(file.lines()) == ["a\u2028b\fc", "d"]
    assert file.text() == "a\u2028b\fc\nd\n"


@pytest.mark.parametrize("bad", ["café".encode("latin-1"), "tea".encode("utf-16-le")])
def test_text_that_is_not_utf8_is_refused_at_its_line(tmp_path, bad):
    file = only_file(tmp_path / "a.txt", b"a fine line\n" * 5000 + bad + b"\n")
    for read in (file.text, lambda: list(file.lines())):
        with pytest.raises(HexaplaError, match=r"a\.txt, line 5001: this is not UTF-8"):
            read()


def test_what_is_past_the_limits_is_refused(tmp_path):
    megabyte = gzip.compress(b"a" * 2**20)
    file = only_file(tmp_path / "a.gz", megabyte * (MAX_WHOLE_FILE_BYTES // 2**20 + 1))
    with pytest.raises(HexaplaError, match="at most 256 MB"):
        file.text()
    with pytest.raises(HexaplaError, match=f"line 1: .* {MAX_LINE_CHARACTERS:,} characters"):
        next(file.lines())


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "no such file"), ("a.zip", "as a zip"), ("a.tar.gz", "Unpack"), ("in", "no files")],
)
def test_a_path_that_cannot_be_listed_says_why(tmp_path, name, cause):
    save(tmp_path / "a.zip", "text"), save(tmp_path / "a.tar.gz", ""), (tmp_path / "in").mkdir()
    with pytest.raises(HexaplaError, match=cause):
        files_under(tmp_path / name)


def test_xml_keeps_the_text_round_comments(tmp_path):
    file = only_file(tmp_path / "a", '\ufeff<a xmlns="x">one <!-- c -->&amp; <n>no</n>&#233;</a>')
    assert root_tag(file) == "a"
    assert text_of(parse_xml(file), frozenset({"n"})) == "one & é"


@pytest.mark.parametrize("content", ["", "plain <b>text</b>", b"\x00\xff"])
def test_other_files_have_no_root(tmp_path, content):
    assert root_tag(only_file(tmp_path / "a", content)) is None


@pytest.mark.parametrize("read", [parse_xml, lambda file: list(stream_xml(file, "a"))])
def test_xml_entities_are_never_expanded(tmp_path, read):
    other = save(tmp_path / "other.txt", "private")
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in (
        f'<!ENTITY e9 SYSTEM "{other.as_uri()}">',
        '<!ENTITY e9 "text">',
        f'<!ENTITY e0 "ha">{nested}',
    ):
        file = only_file(tmp_path / "a.xml", f"<!DOCTYPE a [{entities}]>\n<a>&e9;</a>")
        with pytest.raises(HexaplaError, match=r"a\.xml, line \d+: .*entity"):
            read(file)


def test_broken_xml_is_refused_at_its_line(tmp_path):
    with pytest.raises(HexaplaError, match=r"a\.xml, line 3: this is not well-formed XML"):
        parse_xml(only_file(tmp_path / "a.xml", "<a>\n<b>\n</a>"))
