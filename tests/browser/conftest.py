"""One built page for the whole run, one Chromium for each module, and visitors who share nothing."""

import os
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PATIENCE_MS, ROOT, Visitors, launch_options
from tests.browser.people import Rival
from tests.harness import Server

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def page_dir(tmp_path_factory):
    """The built page. DICEHALL_TEST_PAGE names one that is built already."""
    if ready := os.environ.get("DICEHALL_TEST_PAGE"):
        return Path(ready)
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with FileLock(shared / "page.lock"):
        if not (shared / "page.built").exists():
            subprocess.run([ROOT / "scripts/build-page", shared / "page"], check=True)
            (shared / "page.built").touch()
    return shared / "page"


# Playwright's synchronous API keeps an event loop running, and asyncio tests cannot start theirs beside it.
# So it lives for one module, not for the session.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    chromium = playwright.chromium.launch(**launch_options())
    yield chromium
    chromium.close()


def visiting(browser):
    visitors = Visitors(browser)
    yield visitors.open
    visitors.close()
    assert visitors.errors == []


@pytest.fixture
def visit(browser):
    """`visit(url, **context_options)` opens a page as a new person. An uncaught error fails the test."""
    yield from visiting(browser)


@pytest.fixture
def visit_in_whole_browser(playwright):
    with playwright.chromium.launch(**launch_options(whole=True)) as browser:
        yield from visiting(browser)


@pytest.fixture(scope="module")
def hall(page_dir):
    """A server with the page, on the embedded store, with no turn timer and bots that act at once."""
    with Server("--page", str(page_dir), "--bot-delay", "0", "--turn-seconds", "0") as server:
        yield server


@pytest.fixture
def rival():
    """`rival(server, **hello)` connects a player with no browser."""
    connected = []

    def connect(server, **hello):
        connected.append(Rival(server, **hello))
        return connected[-1]

    yield connect
    for each in connected:
        each.socket.close()
