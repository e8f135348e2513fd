"""A page in headless Chromium that records errors and requests, and can reach only localhost."""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import Page, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]


@dataclass
class Tab:
    page: Page
    errors: list = field(default_factory=list)
    """Console errors and uncaught exceptions."""
    requests: list = field(default_factory=list)
    """Every address asked for, but for `data:` ones."""


@contextmanager
def browser_tab(width=1280, height=900):
    """Skips the test where Chromium is not on PATH."""
    executable = next(filter(None, map(shutil.which, NAMES)), None)
    if executable is None:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=FLAGS)
        tab = Tab(browser.new_page(viewport={"width": width, "height": height}))
        tab.page.on("console", lambda line: line.type == "error" and tab.errors.append(line.text))
        tab.page.set_default_timeout(120_000)  # A busy machine is slow to start a browser.
        tab.page.on("pageerror", lambda error: tab.errors.append(str(error)))
        tab.page.on(
            "request", lambda sent: sent.url.startswith("data:") or tab.requests.append(sent.url)
        )
        try:
            yield tab
        finally:
            browser.close()
