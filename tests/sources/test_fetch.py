import hashlib
import io
import os
import subprocess
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from hexapla.config.origin import Origin
from hexapla.errors import HexaplaError
from hexapla.sources.checksums import refresh_checksums, write_checksums
from hexapla.sources.fetch import fetch
from tests.support.sources import save

FILES = {"top/a.txt": "A", "top/b.txt": "B", "top/Set [1]/c.md": "C"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.files.get(self.path)
        if body is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", "text/html" if self.path.endswith("/") else "text/plain")
        self.send_header("Content-Length", str(len(body) + 10 * ("cut" in self.path)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.files, running.requests = {}, []
        running.url = f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.shutdown()


@pytest.fixture
def repository(tmp_path):
    """Settings for the first of two commits."""
    folder = tmp_path / "upstream"

    def git(*arguments):
        command = ["git", "-C", folder, "-c", "user.name=t", "-c", "user.email=t@example.org"]
        return subprocess.check_output([*command, *arguments], text=True).strip()

    for name, text in FILES.items():
        save(folder / name, text)
    (folder / "links").mkdir()
    (folder / "links" / "outside").symlink_to(save(tmp_path / "private.txt", "private"))
    git("init", "--quiet"), git("add", "."), git("commit", "--quiet", "-m", "First")
    git("config", "uploadpack.allowFilter", "true")
    commit = git("rev-parse", "HEAD")
    save(folder / "top" / "a.txt", "changed")
    git("commit", "--quiet", "-am", "Second")
    return {"git": folder.as_uri(), "commit": commit}


def publish(server, name, body):
    server.files[f"/{name}"] = body
    return {"url": f"{server.url}/{name}", "sha256": hashlib.sha256(body).hexdigest()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def tarred(files, link=None):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            if link:
                member.type, member.linkname = tarfile.SYMTYPE, link
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def fetched(path, **settings):
    fetch(Origin(path=path, **settings))
    if path.is_file():
        return path.read_text()
    files = (file for file in path.rglob("*") if file.is_file())
    return {file.relative_to(path).as_posix(): file.read_text() for file in files}


def test_a_path_that_is_there_is_left_alone(tmp_path, server, caplog):
    assert fetched(save(tmp_path / "a", "mine"), **publish(server, "a", b"theirs")) == "mine"
    assert not server.requests
    assert "was not fetched by Hexapla" in caplog.text
    with pytest.raises(HexaplaError, match="no url, git or pypi"):
        fetched(tmp_path / "absent")


def test_a_new_address_replaces_what_was_fetched(tmp_path, server, repository):
    path, archive = tmp_path / "source", publish(server, "archive", zipped(FILES))
    assert fetched(path, **publish(server, "a", b"first")) == "first"
    assert fetched(path, **publish(server, "a", b"second")) == "second"
    assert fetched(path, **archive) == FILES
    assert fetched(path, **archive, within="top/b.txt") == "B"
    assert fetched(path, **repository, within="top/a.txt") == "A"
    newest = subprocess.check_output(["git", "-C", tmp_path / "upstream", "rev-parse", "HEAD"])
    repository["commit"] = newest.decode().strip()
    assert fetched(path, **repository, within="top/a.txt") == "changed"


def test_a_new_url_with_the_old_checksum_is_an_error_and_keeps_the_old_file(tmp_path, server):
    first, second = publish(server, "1", b"first"), publish(server, "2", b"second")
    fetched(tmp_path / "a", **first)
    with pytest.raises(HexaplaError, match=f"its sha256 is {second['sha256']}"):
        fetched(tmp_path / "a", **first | {"url": second["url"]})
    assert fetched(tmp_path / "a", **first) == "first"
    assert server.requests == ["/1", "/2"]


@pytest.mark.parametrize("name", ["top/a.txt", "top/new.txt", ".git/config"])
def test_a_download_that_the_user_changed_is_never_replaced(tmp_path, server, name):
    path, address = tmp_path / "source", publish(server, "archive", zipped(FILES))
    fetched(path, **address)
    save(path / name, "mine")
    with pytest.raises(HexaplaError, match="cannot be replaced"):
        fetched(path, **publish(server, "new", b"new"))
    assert fetched(path, **address) == FILES | {name: "mine"}


def test_a_link_in_the_place_of_a_download_is_never_replaced(tmp_path, server):
    fetched(tmp_path / "a", **publish(server, "1", b"first"))
    (tmp_path / "a").symlink_to((tmp_path / "a").rename(tmp_path / "moved"))
    with pytest.raises(HexaplaError, match="cannot be replaced"):
        fetched(tmp_path / "a", **publish(server, "2", b"second"))
    assert (tmp_path / "a").is_symlink()


def test_a_project_fetches_again_once_another_config_has_filled_its_path(tmp_path, server):
    path, record = tmp_path / "a", tmp_path / "checksums.json"
    fetched(path, **publish(server, "1", b"first"))
    write_checksums(path, record)
    refresh_checksums(path, record)
    assert record.exists()
    os.utime(record, (record.stat().st_mtime - 5,) * 2)  # Some disks count whole seconds.
    fetched(path, **publish(server, "2", b"second"))
    refresh_checksums(path, record)
    assert not record.exists()


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_downloaded_once_for_all_that_is_taken_from_it(tmp_path, server, pack):
    address = publish(server, "archive", pack(FILES))
    assert fetched(tmp_path / "all", **address) == FILES
    assert fetched(tmp_path / "file", within="top/a.txt", **address) == "A"
    assert fetched(tmp_path / "folder", within="top/Set [1]/", **address) == {"c.md": "C"}
    assert fetched(tmp_path / "some", within="top/*.txt", **address) == {"a.txt": "A", "b.txt": "B"}
    with pytest.raises(HexaplaError, match=r"no 'top/a\.text' in it\. Did you mean 'top/a\.txt'"):
        fetched(tmp_path / "none", within="top/a.text", **address)
    assert server.requests == ["/archive"]


def test_a_zip_that_is_wanted_as_such_stays_packed(tmp_path, server):
    body = zipped(FILES)
    fetch(Origin(path=tmp_path / "words.xlsx", **publish(server, "a", body)))
    assert (tmp_path / "words.xlsx").read_bytes() == body


def test_a_failed_download_leaves_nothing_and_can_be_tried_again(tmp_path, server):
    good = publish(server, "a", b"text")
    for address, cause in (
        (good | {"sha256": "0" * 64}, f"its sha256 is {good['sha256']}"),
        (good | {"url": f"{server.url}/absent"}, "404"),
        (publish(server, "cut", b"text"), "cannot be downloaded"),
    ):
        with pytest.raises(HexaplaError, match=cause):
            fetched(tmp_path / "a", **address)
        assert {path.suffix for path in tmp_path.rglob("*") if path.name != ".downloads"} <= {
            ".lock"
        }
    assert fetched(tmp_path / "a", **good) == "text"


@pytest.mark.parametrize(
    "body",
    [zipped({"../a": "x"}), tarred({"../../../../a": "x"}), tarred({"a": ""}, link="../../../b")],
    ids=["zip", "tar", "link"],
)
def test_an_archive_cannot_reach_outside_its_folder(tmp_path, server, body):
    with pytest.raises(HexaplaError, match="outside"):
        fetched(tmp_path / "in" / "source", **publish(server, "archive", body))
    assert not list(tmp_path.rglob("a")) + list(tmp_path.rglob("source"))


def test_jobs_at_once_share_one_download(tmp_path, server):
    address = publish(server, "archive", zipped(FILES))
    with ThreadPoolExecutor(6) as jobs:
        results = list(jobs.map(lambda name: fetched(tmp_path / name, **address), "aaabbb"))
    assert results == [FILES] * 6
    assert server.requests == ["/archive"]


def test_a_package_comes_from_the_users_index_as_a_wheel(tmp_path, server, monkeypatch):
    metadata = "Metadata-Version: 2.1\nName: verses\nVersion: 1.0\nRequires-Dist: absent\n"
    wheel = {
        "verses/a.txt": "A",
        "verses-1.0.dist-info/METADATA": metadata,
        "verses-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n",
    }
    releases = {"verses-1.0-py3-none-any.whl": zipped(wheel), "verses-2.0.tar.gz": tarred(FILES)}
    sums = [publish(server, name, body)["sha256"] for name, body in releases.items()]
    page = "".join(f'<a href="/{name}">{name}</a>' for name in releases)
    publish(server, "simple/verses/", page.encode())
    settings = (
        f"[global]\nindex-url = {server.url}/simple\nextra-index-url =\nno-cache-dir = true\n"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(save(tmp_path / "pip.conf", settings)))
    for name in ("PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_NO_INDEX"):
        monkeypatch.delenv(name, raising=False)
    found = fetched(tmp_path / "one", pypi="verses==1.0", sha256=sums[0], within="verses")
    assert found == {"a.txt": "A"}
    with pytest.raises(HexaplaError, match=r"verses==2\.0: cannot be fetched"):
        fetched(tmp_path / "two", pypi="verses==2.0", sha256=sums[1])
    assert "/verses-2.0.tar.gz" not in server.requests


@pytest.mark.parametrize("protocol", ["2", "0"], ids=["any commit", "whole branches only"])
def test_an_old_commit_is_fetched(tmp_path, repository, monkeypatch, protocol):
    for name, value in (("COUNT", "1"), ("KEY_0", "protocol.version"), ("VALUE_0", protocol)):
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    found = fetched(tmp_path / "some", within=["/top/a.*", "top/Set [1]"], **repository)
    assert found == {"a.txt": "A", "Set [1]/c.md": "C"}


def test_only_the_wanted_files_of_a_repository_are_transferred(tmp_path, repository):
    # The server cannot send a file that it has lost, so this passes only if it is not asked to.
    blob = hashlib.sha1(b"blob 1\0B").hexdigest()
    (tmp_path / "upstream" / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
    assert fetched(tmp_path / "a", within="top/a.txt", **repository) == "A"


def test_a_wrong_commit_and_a_link_out_of_the_repository_are_errors(tmp_path, repository):
    with pytest.raises(HexaplaError, match="cannot be fetched"):
        fetched(tmp_path / "a", **repository | {"commit": "1" * 40})
    with pytest.raises(HexaplaError, match="links/outside is a link"):
        fetched(tmp_path / "a", **repository)
    assert not (tmp_path / "a").exists()
