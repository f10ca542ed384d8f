"""The copy of the page that a browser keeps: it outlives the server, and gives way to a new release."""

import os
import shutil
import signal
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PATIENCE_MS, launch_options
from tests.browser.offline_play import (
    go,
    host_against_a_bot,
    hurry,
    play,
    serving_files,
    start_offline,
    stored,
    wait_for_offline_copy,
)
from tests.browser.people import SPRINT, button, ranks, token_of
from tests.harness import Server

OFFER = "A new version of Dicehall is ready."
RELEASE_FETCHED = """async () => {
  const registration = await navigator.serviceWorker.ready;
  const found = new Promise((resolve) => registration.addEventListener("updatefound", resolve));
  document.dispatchEvent(new Event("visibilitychange"));
  await found;
  await new Promise((resolve) => registration.installing.addEventListener("statechange", resolve));
  return registration.waiting?.state;
}"""


@pytest.fixture
def start_browser(playwright, tmp_path):
    """Each call starts Chromium on the same profile."""

    def start():
        options = {"locale": "en-GB", "reduced_motion": "reduce", "viewport": {"width": 640, "height": 480}}
        context = playwright.chromium.launch_persistent_context(tmp_path, **options, **launch_options())
        context.set_default_timeout(PATIENCE_MS)
        hurry(context)
        return context

    return start


def kill(context):
    """Ends every process of this browser with no time to save, as a phone does."""
    session = context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    with context.expect_event("close"):
        for process in processes:
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)


def test_a_killed_browser_takes_no_move_back(start_browser, page_dir):
    with serving_files(page_dir) as url:
        context = start_browser()
        (page,) = context.pages
        page.goto(url)
        start_offline(page, "snakes", SPRINT)
        play(page)
        start_offline(page, "ludo", "start_out=true", ["Person", "Person"])
        play(page, 9)
        names = ("offline.replays", "offline.records")
        before = [stored(page, "offline.match")["decisions"], *(stored(page, name) for name in names)]
        kill(context)

        with start_browser() as context:
            page = context.new_page()
            page.goto(f"{url}/#/offline")
            expect(page.locator(".controls")).to_have_attribute("data-turn", "10")
            assert [
                stored(page, "offline.match")["decisions"],
                *(stored(page, name) for name in names),
            ] == before


def test_after_one_visit_both_games_play_with_no_server_in_a_restarted_browser(start_browser, page_dir):
    with Server("--page", page_dir) as server, start_browser() as context:
        (page,) = context.pages
        page.goto(server.url)
        wait_for_offline_copy(page)
        devtools = context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        # Only the service worker's copy may serve the next visit.
        devtools.send("Network.clearBrowserCache")

    with start_browser() as context:
        (page,) = context.pages
        page.goto(server.url)
        start_offline(page, "snakes", "overshoot=win")
        play(page)
        assert [rank for rank, _ in ranks(page)] == [1, 2]

        start_offline(page, "ludo", "tokens=2&start_out=true", ["Person", "Expert"])
        play(page, 4)
        before = stored(page, "offline.match")["decisions"]
        page.reload()
        expect(page.locator(".controls")).to_have_attribute("data-turn", str(len(before) + 1))
        play(page)
        assert [rank for rank, _ in ranks(page)] == [1, 2]
        assert stored(page, "offline.match")["decisions"].startswith(before)
        played = [
            (tally["game"], tally["against"], tally["played"]) for tally in stored(page, "offline.records")
        ]
        assert played == [("snakes", "computer", 1), ("ludo", "expert", 1)]


def make_next_release(folder):
    """Change the built page as a release does: every asset gets a new name, and the old names are gone."""
    names = [asset.name for asset in (folder / "assets").iterdir()]
    for name in names:
        (folder / "assets" / name).rename(folder / "assets" / name.replace(".", "-next.", 1))
    for file in folder.rglob("*"):
        if file.suffix in (".js", ".css", ".html"):
            text = file.read_text(encoding="utf-8").replace('"revision":"', '"revision":"next')
            for name in names:
                text = text.replace(name, name.replace(".", "-next.", 1))
            file.write_text(text, encoding="utf-8")


def is_next_release(page):
    return "-next." in page.locator("script[type=module]").get_attribute("src")


def test_a_new_release_waits_for_the_match_and_keeps_the_account_and_the_saved_game(
    visit, page_dir, tmp_path
):
    folder = shutil.copytree(page_dir, tmp_path / "page")
    page = visit(service_workers="allow")
    hurry(page.context)
    with Server("--page", folder, "--bot-delay", 0) as server:
        page.goto(server.url)
        wait_for_offline_copy(page)
        start_offline(page, "snakes", SPRINT)
        play(page, 1)
        decisions = stored(page, "offline.match")["decisions"]
        host_against_a_bot(page, server.url)
        play(page, 1)
        token = token_of(page)

        server.stop()
        make_next_release(folder)
        server.start()
        assert page.evaluate(RELEASE_FETCHED) == "installed"
        play(page, 0)
        expect(page.get_by_text(OFFER)).to_have_count(0)
        play(page)
        expect(page.locator("button.verdict")).to_contain_text("Fair dice")
        expect(page.get_by_text(OFFER)).to_be_visible()
        assert not is_next_release(page)

        with page.expect_event("load"):
            button(page, "Update").click()
        assert is_next_release(page)
        expect(page.get_by_role("dialog").get_by_role("button", name="Rematch")).to_be_visible()
        assert token_of(page) == token

    go(page, "/")
    page.reload()
    page.get_by_role("link", name="Carry on with").click()
    play(page)
    assert is_next_release(page)
    assert stored(page, "offline.match")["decisions"].startswith(decisions)
