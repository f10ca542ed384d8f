"""Matches on one device, with only a file server behind the page."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST, Visitors, axe_violations
from tests.browser.offline_play import (
    expect_decisions,
    go,
    hurry,
    play,
    saved_match,
    serving_files,
    start_offline,
    store,
    stored,
)
from tests.browser.people import SPRINT, button


@pytest.fixture(scope="module")
def site(page_dir):
    with serving_files(page_dir) as url:
        yield url


@pytest.fixture(scope="module")
def device(browser):
    """One browser profile for most of these tests, because a new one compiles the page all over again."""
    visitors = Visitors(browser)
    hurry(visitors.open(viewport={"width": 640, "height": 400}).context)
    yield visitors
    visitors.close()


@pytest.fixture
def page(device, site):
    page, *other_tabs = device.contexts[0].pages
    for tab in other_tabs:
        tab.close()
    page.goto(f"{site}/licenses.txt")
    page.evaluate("""() => new Promise((resolve) => {
      localStorage.clear();
      indexedDB.deleteDatabase("dicehall").onsuccess = () => resolve();
    })""")
    page.goto(site)
    device.errors.clear()
    yield page
    assert device.errors == []


def places(page):
    return page.locator(".seats").inner_text()


def test_rounds_start_with_the_next_seat_and_keep_a_score(page):
    go(page, f"/offline/snakes?players=3&{SPRINT}")
    page.get_by_label("Name for seat 1").fill("Asha")
    page.get_by_label("Who plays seat 3").select_option(label="Person")
    page.get_by_role("button", name="Start the match").click()
    winners = []
    for round_ in range(3):
        if round_:
            page.get_by_role("button", name="Next round").click()
            expect(page.get_by_role("dialog")).to_be_hidden()
        play(page)
        winners.append(page.locator(".ranks [data-rank='1'] .name").inner_text())
    names = ["Asha", "Bot 2", "Player 3"]
    for name in names:
        expect(page.locator(".ranks li", has_text=name).locator(".chip")).to_contain_text(
            str(winners.count(name))
        )

    for name, saved in zip(names, reversed(stored(page, "offline.replays")), strict=True):
        go(page, f"/replay/{saved['match']}")
        expect(page.locator(".replay-story")).to_contain_text("The opening position")
        page.get_by_role("button", name="Next step").click()
        expect(page.locator(".replay-story")).to_contain_text(f"{name} rolled")

    page.reload()
    go(page, "/offline/snakes")
    won = 3 - winners.count("Bot 2")
    expect(page.get_by_role("row", name="Computer").get_by_role("cell")).to_have_text(["3", str(won)])
    assert axe_violations(page) == []


def test_a_reload_keeps_an_open_choice_and_its_die(page):
    ludo = saved_match("ludo", {"start_out": True}, ["easy", "easy"], seed=0)
    store(page, "offline.match", ludo | {"decisions": "6", "ranks": None, "score": [0, 0], "tab": ""})
    page.reload()
    page.get_by_role("link", name="Carry on with Ludo").click()
    expect(page.locator(".board button")).to_have_count(4)
    page.keyboard.press("r")
    page.keyboard.press("2")
    expect(page.locator(".board button")).to_have_count(0)
    expect_decisions(page, "6b")

    play(page, 12)
    before = (
        places(page),
        page.locator(".table-log").text_content(),
        stored(page, "offline.match")["decisions"],
    )
    page.reload()
    expect(page.locator(".table-log")).to_have_text(before[1])
    assert (places(page), stored(page, "offline.match")["decisions"]) == (before[0], before[2])


def test_dice_favour_no_face(page):
    """Bytes from 252 up are drawn again: their remainders would favour 1 to 4."""
    start_offline(page, "snakes", seats=["Person", "Person"])
    page.evaluate("""() => {
      const bytes = [252, 0, 253, 254, 1, 255, 2, 3, 250, 251];
      const real = crypto.getRandomValues.bind(crypto);
      crypto.getRandomValues = (out) => out instanceof Uint8Array ? out.fill(bytes.shift()) : real(out);
    }""")
    play(page, 6)
    assert stored(page, "offline.match")["decisions"] == "123456"


def test_a_second_tab_takes_the_match_over_and_can_give_it_back(page, site):
    start_offline(page, "snakes")
    play(page, 1)
    other = page.context.new_page()
    other.goto(f"{site}/#/offline")
    expect(page.get_by_text("This match has moved to another tab")).to_be_visible()
    play(other, 1)
    page.get_by_role("button", name="Play here").click()
    expect(other.get_by_text("This match has moved to another tab")).to_be_visible()
    expect(page.locator(".controls")).to_have_attribute("data-turn", "5")


def test_a_saved_match_is_replaced_only_on_purpose(page):
    start_offline(page, "snakes")
    play(page, 1)
    saved = stored(page, "offline.match")
    go(page, "/offline/snakes?jumps=4-30,30-60")
    page.get_by_role("button", name="Start the match").click()
    expect(page.get_by_role("alert")).to_contain_text("ends on 30, where another starts")

    go(page, "/offline/ludo")
    expect(page.get_by_role("heading", name="Ludo", exact=True)).to_be_visible()
    page.get_by_role("button", name="Start the match").click()
    expect(page.get_by_role("dialog", name="Replace the saved match?")).to_be_visible()
    assert stored(page, "offline.match") == saved
    page.get_by_role("button", name="Start the new one").click()
    expect(page.locator(".table .board")).to_have_attribute("data-game", "ludo")


def test_unreadable_storage_is_set_aside_and_people_still_play(page, site):
    # A page that is still starting would find these first, and take the notice with it.
    page.goto(f"{site.rstrip('/')}/licenses.txt")
    page.evaluate("localStorage.setItem('dicehall.offline.match', '{\"version\": 1, \"val')")
    store(page, "offline.records", [{"from": "a later release"}], version=2)
    store(page, "offline.replays", [None])
    store(page, "offline.lineup", "everyone")
    page.goto(site)
    expect(page.get_by_text("could not be read")).to_be_visible()
    start_offline(page, "snakes", SPRINT)
    play(page)
    assert stored(page, "offline.records")[0]["played"] == 1
    assert stored(page, "offline.records.unreadable") == [{"from": "a later release"}]


def test_a_saved_match_that_breaks_the_rules_says_so(page):
    snakes = saved_match("snakes", {}, [None, None], seed=0)
    store(page, "offline.match", snakes | {"decisions": "3a", "ranks": None, "score": [0, 0], "tab": ""})
    page.reload()
    go(page, "/offline")
    expect(page.get_by_text("The saved match cannot be read")).to_be_visible()
    assert axe_violations(page) == []
    page.get_by_role("link", name="New match").click()
    expect(page.get_by_role("button", name="Start the match")).to_be_visible()


def test_people_play_in_a_browser_that_stores_nothing(visit, site):
    page = visit()
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('Denied') }})"
    )
    page.goto(site)
    expect(page.get_by_text("will not store anything")).to_be_visible()
    start_offline(page, "snakes", SPRINT, ["Person", "Person"])
    play(page)
    page.get_by_role("link", name="Replay and review").click()
    expect(page.locator(".chance-now li")).to_have_count(2)


def test_an_engine_that_did_not_load_is_tried_again(page):
    page.context.route("**/*.wasm", lambda route: route.abort())
    go(page, "/offline/snakes")
    page.get_by_role("button", name="Start the match").click()
    expect(page.get_by_role("alert")).to_contain_text("needs one download first")
    page.context.unroute("**/*.wasm")
    page.get_by_role("button", name="Start the match").click()
    expect(page.locator(".table")).to_be_visible()


def test_plain_http_plays_on_while_the_page_is_open(visit, page_dir):
    page = visit(service_workers="allow")
    hurry(page.context)
    with serving_files(page_dir) as url:
        with page.context.expect_event("requestfinished", lambda request: request.url.endswith(".wasm")):
            page.goto(url.replace("127.0.0.1", PLAIN_HOST))
        assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    go(page, "/offline/snakes")
    expect(page.get_by_text("This browser has no offline copy")).to_be_visible()
    start_offline(page, "snakes", SPRINT)
    play(page)
    page.get_by_role("link", name="Replay and review").click()
    expect(page.locator(".chance-now li")).to_have_count(2)


def test_the_app_plays_offline_under_a_path_prefix(visit, page_dir, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/hall").symlink_to(page_dir)
    page = visit(service_workers="allow")
    hurry(page.context)
    with serving_files(tmp_path) as url:
        page.goto(f"{url}/games/hall/")
        expect(page.get_by_text("Dicehall now opens with no connection.")).to_be_visible()
        devtools = page.context.new_cdp_session(page)
        assert devtools.send("Page.getAppManifest")["manifest"]["scope"] == f"{url}/games/hall/"
    page.goto(f"{url}/games/hall/?from=a-chat-app")
    start_offline(page, "snakes", SPRINT)
    play(page)
    assert "Damien P. George" in page.evaluate("fetch('licenses-workers.txt').then(file => file.text())")


def test_a_running_series_is_ended_only_on_purpose(page):
    start_offline(page, "snakes", SPRINT)
    play(page)
    saved = stored(page, "offline.match")
    go(page, "/offline/snakes")
    button(page, "Start the match").dblclick()
    expect(page.get_by_role("dialog", name="End the running series?")).to_be_visible()
    assert axe_violations(page) == []
    button(page, "Cancel").click()
    assert stored(page, "offline.match") == saved


def test_a_position_put_into_storage_by_hand_outranks_the_backup(page, site):
    start_offline(page, "snakes", seats=["Person", "Person"])
    play(page, 5)
    store(page, "offline.match", stored(page, "offline.match") | {"decisions": "23"})
    page.reload()
    expect(page.locator(".controls")).to_have_attribute("data-turn", "3")


def test_starting_a_match_asks_the_browser_to_keep_it(page):
    page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true) }")
    start_offline(page, "snakes")
    assert page.evaluate("window.asked")


def test_against_the_computer_seats_one_person(page):
    start_offline(page, "snakes", seats=["Person", "Person"])
    go(page, "/offline/ludo?against=computer")
    expect(page.get_by_label("Who plays seat 2")).to_have_value("medium")
    page.get_by_label("Who plays seat 2").select_option(label="Person")
    page.reload()
    expect(page.get_by_label("Who plays seat 2")).to_have_value("people")


def test_a_name_is_counted_as_a_reader_sees_it(page):
    name = "कि" * 31 + "👨‍👩‍👧"
    go(page, "/offline/snakes")
    page.get_by_label("Name for seat 1").fill(name + "!")
    expect(page.get_by_role("alert")).to_contain_text("longer than 32 characters")
    page.keyboard.press("Backspace")
    button(page, "Start the match").click()
    expect(page.locator(".table")).to_be_visible()
    assert stored(page, "offline.match")["seats"][0]["name"] == name


def test_what_the_first_release_stored_opens_whole(page, site):
    """The file is the localStorage of that release's page, in the second round on a board drawn there."""
    items = json.loads(Path(__file__).with_name("first_release_storage.json").read_text(encoding="utf-8"))
    old = {key.removeprefix("dicehall."): json.loads(text)["value"] for key, text in items.items()}
    page.goto(f"{site}/licenses.txt")
    page.evaluate("items => { Object.assign(localStorage, items) }", items)
    page.goto(f"{site}/#/offline/snakes")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_label("Name for seat 1")).to_have_value("आशा")
    expect(page).to_have_url(
        f"{site}/#/offline/snakes?players=2&board=custom&overshoot=win&{SPRINT.split('&')[0]}"
    )
    go(page, "/editor")
    expect(page.locator(".editor-jumps li")).to_have_count(7)
    expect(page.locator(".saved-boards li")).to_have_count(2)
    go(page, f"/replay/{old['offline.replays'][0]['match']}")
    expect(page.locator(".final-ranks")).to_contain_text("आशा")
    go(page, "/offline")
    turn = len(old["offline.match"]["decisions"]) + 1
    expect(page.locator(".controls")).to_have_attribute("data-turn", str(turn))
    old["offline.match"]["tab"] = stored(page, "offline.match")["tab"]
    assert {name: stored(page, name) for name in old} == old
