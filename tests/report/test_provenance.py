import pytest

from hexapla.report.sections.provenance import without_logins


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://me:hunter2@example.invalid/a.zip?token=b&c=d", "https://example.invalid/a.zip"),
        (
            "url: 'https://example.invalid/a?key=b'\nc: d?",
            "url: 'https://example.invalid/a'\nc: d?",
        ),
        ("https://example.invalid/a?token=b: not found", "https://example.invalid/a: not found"),
    ],
)
def test_an_address_loses_its_login_and_its_query(text, expected):
    assert without_logins(text) == expected
