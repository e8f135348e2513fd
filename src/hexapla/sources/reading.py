"""Opens the files that users have: alone, in a folder or in a zip, compressed or not."""

import bz2
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from hexapla.errors import HexaplaError, error_in

MAX_WHOLE_FILE_BYTES = 256 * 2**20
MAX_LINE_CHARACTERS = 10_000_000

DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_NUL = ": it holds a NUL character"
_PAPERWORK = re.compile(
    r"(readme|licen[cs]e|copying|metadata)([-_. ].*)?|thumbs\.db|desktop\.ini"
    r"|(copyright|authors|notice|changelog|citation)(\.\w+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class UserFile:
    path: Path
    """The file on disk: this file, or the zip that holds it."""
    name: str
    """The path within the folder or zip, or the name of a file given alone."""
    archive: zipfile.ZipFile | None = None

    def __str__(self) -> str:
        return f"{self.path}/{self.name}" if self.archive else f"{self.path}"

    @property
    def plain_name(self) -> str:
        """The last part of the name, without a compression suffix."""
        name = PurePosixPath(self.name)
        return name.stem if name.suffix.lower() in _DECOMPRESSORS else name.name

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.plain_name).suffix.lower()

    @property
    def is_paperwork(self) -> bool:
        """Whether this is a README, a licence or the like, which comes with data but is none."""
        return bool(_PAPERWORK.fullmatch(self.plain_name))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The decompressed bytes, for a `with` block."""
        decompress = _DECOMPRESSORS.get(PurePosixPath(self.name).suffix.lower())
        try:
            with ExitStack() as stack:
                stream = stack.enter_context(self._open_as_stored())
                yield stack.enter_context(decompress(stream)) if decompress else stream
        except DAMAGE as error:
            cause = getattr(error, "strerror", None) or error
            raise error_in(str(self), f"cannot be read: {cause}.") from None

    def head(self, size: int = 8192) -> bytes:
        """The first bytes, which tell formats apart."""
        with self.open() as stream:
            return stream.read(size)

    def content(self) -> bytes:
        """All of the file, for formats that cannot be streamed."""
        with self.open() as stream:
            content = bytearray()
            while chunk := stream.read(2**20):
                content += chunk
                if len(content) > MAX_WHOLE_FILE_BYTES:
                    raise self.too_large()
        return bytes(content)

    def text(self) -> str:
        """All of the text, with `\\n` at the ends of lines."""
        try:
            text = self.content().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise self._not_text(1 + error.object.count(b"\n", 0, error.start)) from None
        if "\0" in text:
            raise self._not_text(1 + text.count("\n", 0, text.index("\0")), _NUL)
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """Each line without its ending, as a stream. A form feed or U+2028 ends no line."""
        number = 1
        with self.open() as stream, io.TextIOWrapper(stream, encoding="utf-8-sig") as text:
            try:
                while line := text.readline(MAX_LINE_CHARACTERS + 1):
                    if "\0" in line:
                        raise self._not_text(number, _NUL)
                    if len(line) > MAX_LINE_CHARACTERS:
                        cause = f"a line may have at most {MAX_LINE_CHARACTERS:,} characters."
                        raise error_in(str(self), cause, number)
                    yield line.removesuffix("\n")
                    number += 1
            except UnicodeDecodeError as error:
                raise self._not_text(number + error.object.count(b"\n", 0, error.start)) from None

    def place(self, line: int | None) -> str:
        """Where a line is, as a note gives it."""
        return self.name if line is None else f"{self.name}:{line}"

    def too_large(self) -> HexaplaError:
        limit = MAX_WHOLE_FILE_BYTES // 2**20
        return error_in(str(self), f"a file of this kind may hold at most {limit} MB. Split it.")

    def _not_text(self, line: int, sign: str = "") -> HexaplaError:
        return error_in(str(self), f"this is not UTF-8 text{sign}. Save the file as UTF-8.", line)

    def _open_as_stored(self) -> IO[Any]:
        if not self.archive:
            return self.path.open("rb")
        try:
            return self.archive.open(self.name)
        except RuntimeError as error:  # A password, or a method that Python lacks.
            raise zipfile.BadZipFile(error) from None


def files_under(path: Path) -> list[UserFile]:
    """A file, or the files of a folder or zip in order of name, without hidden ones."""
    if not path.exists():
        raise error_in(path, "there is no such file or folder.")
    if path.is_dir():
        files = [file for found in _walk(path) for file in _unzipped(found)]
    elif re.search(r"\.(tar(\.\w+)?|tgz|7z|rar)$", path.name, re.IGNORECASE):
        raise error_in(path, "only a zip is read as it is. Unpack this archive.")
    else:
        files = _unzipped(UserFile(path, path.name))
    if not files:
        raise error_in(path, "there are no files in it.")
    return sorted(files, key=lambda file: (file.path, file.name))


def _walk(root: Path) -> Iterator[UserFile]:
    seen = set()
    for folder, subfolders, names in os.walk(root, onerror=_refuse, followlinks=True):
        real = Path(folder).resolve()
        subfolders[:] = [] if real in seen else sorted(filter(_is_visible, subfolders))
        if real not in seen:
            seen.add(real)
            paths = (Path(folder, name) for name in filter(_is_visible, names))
            yield from (UserFile(path, path.relative_to(root).as_posix()) for path in paths)


def _refuse(error: OSError) -> None:
    raise error_in(error.filename, f"cannot be read: {error.strerror}.")


def _unzipped(file: UserFile) -> list[UserFile]:
    if file.path.suffix.lower() != ".zip":
        return [file]
    try:
        archive = zipfile.ZipFile(file.path)
    except DAMAGE as error:
        raise error_in(file.path, f"cannot be read as a zip: {error}.") from None
    return [
        UserFile(file.path, member.filename, archive)
        for member in archive.infolist()
        if not member.is_dir() and all(map(_is_visible, PurePosixPath(member.filename).parts))
    ]


def _is_visible(name: str) -> bool:
    # Word and Excel keep a lock file, ~$name, beside each open document.
    return not name.startswith((".", "~$")) and name != "__MACOSX"
