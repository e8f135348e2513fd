import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from libretranslatepy import LibreTranslateAPI

from tests.support.tiny_model import toy_pairs


@pytest.fixture(scope="module")
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client


def translate(client, q, path="translate", **options):
    return client.post(path, json={"q": q, "source": "sw", "target": "en", **options})


def test_a_libretranslate_client_works(address, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert address.startswith("http://127.0.0.1:")
    libre = LibreTranslateAPI(address, api_key="ignored")
    assert libre.translate("Moja tatu.", "sw", "en") == "One three."
    assert libre.translate("One three.", "eng", "it") == "Uno tre."
    assert libre.translate("One three.", "auto", "sw") == "Moja tatu."
    assert libre.detect("Moja tatu nne.")[0]["language"] == "sw"
    assert {"code": "sw", "name": "Swahili", "targets": ["en", "it"]} in libre.languages()


def test_lists_line_breaks_and_alternatives(client):
    assert translate(client, "Moja tatu.\r\n\nSaba nne.").json() == {
        "translatedText": "One three.\n\nSeven four."
    }
    answer = translate(client, ["Moja tatu.", ""], alternatives=2, source="auto").json()
    assert answer["translatedText"] == ["One three.", ""]
    assert list(map(len, answer["alternatives"])) == [2, 0]
    assert [found["language"] for found in answer["detectedLanguage"]] == ["sw", "sw"]
    assert translate(client, []).json() == {"translatedText": []}


def test_multipart_forms_and_html(client):
    page = '<p title="a > b">Moja &amp; tatu.</p> <code>Moja</code><!-- tatu --> Saba nne.'
    fields = {"q": page, "source": "sw", "target": "en", "format": "html"}
    answer = client.post("translate", files={k: (None, v) for k, v in fields.items()}).json()
    assert answer["translatedText"] == (
        '<p title="a > b">One &amp; three.</p> <code>Moja</code><!-- tatu --> Seven four.'
    )


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ({"q": None}, 400, "Invalid request: q"),
        ({"q": "a", "target": "fr"}, 400, "'fr' is not a language here"),
        ({"q": "a", "target": "sw"}, 400, "No model translates"),
        ({"q": "a", "alternatives": 1000}, 400, "alternatives"),
        ({"q": "a" * 301}, 413, "at most 300 characters"),
        ({"q": [""] * 301}, 413, "at most 300 characters"),
    ],
)
def test_a_wrong_request_gets_its_cause(client, options, status, cause):
    response = translate(client, **options)
    assert response.status_code == status and cause in response.json()["error"]


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b'{"q": "\\ud800"}', b"[" * 5000])
def test_a_malformed_body_is_a_client_error(client, body):
    assert client.post("translate", content=body).status_code == 400


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 99999999\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n" + b"a" * 9000,
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_arrived(address, rest):
    with socket.create_connection(("127.0.0.1", httpx.URL(address).port), timeout=30) as connection:
        connection.sendall(b"POST /mt/translate HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_concurrent_clients_each_get_their_own_answer(client):
    jobs = [("sw", "en", *pair) for pair in toy_pairs(60, seed=2)]
    jobs[::3] = [("en", "it", "One three.", "Uno tre.")] * 20
    jobs[::5] = [("en", "sw", "Seven four.", "Saba nne.")] * 12

    def ask(job):
        return translate(client, job[2], source=job[0], target=job[1]).json()["translatedText"]

    with ThreadPoolExecutor(32) as clients:
        assert list(clients.map(ask, jobs)) == [job[3] for job in jobs]


def test_details_cite_only_published_sources(client):
    response = translate(client, "Moja tatu.", "details")
    details = response.json()
    assert details["source_pieces"] == ["Moja", "tatu", "@."]
    assert [(e["source"], e["target"]) for e in details["entries"]] == [("moja", "one; single")]
    [verse] = details["sentences"]
    assert (verse["verse"], verse["credit"]) == ("GEN 1:1", "eng; Open Bible, CC0")
    assert "SECRET" not in response.text
    reverse = translate(client, "One SECRET", "details", source="en", target="sw").json()
    assert [cited["target"] for cited in reverse["entries"] + reverse["sentences"]] == [
        "moja",
        "Moja tatu saba.",
    ]


def test_it_works_whether_or_not_a_proxy_strips_the_sub_path(client, address):
    for base in (address, address.removesuffix("mt/")):
        assert translate(client, "Moja tatu.", f"{base}translate").status_code == 200
        assert client.get(f"{base}page.js").status_code == 200
        assert "/mt/openapi.json" in client.get(f"{base}docs").text
    assert client.get(address.rstrip("/"), follow_redirects=True).url == address
    body = client.get("openapi.json").json()["paths"]["/translate"]["post"]["requestBody"]
    assert "q" in body["content"]["application/json"]["schema"]["properties"]
