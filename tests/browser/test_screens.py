"""Every online screen can be used by everyone, and the first one is light."""

import gzip
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from dicehall_server.api.matches import PAGE_SIZE
from tests.browser.chromium import axe_violations
from tests.browser.people import SPRINT, button, heading, invite_link, link, play_out, sign_in
from tests.harness import Server

FIRST_SCREEN_BYTES = 80_000
SIZES = [(320, 568), (568, 320), (390, 664), (844, 390), (768, 1024), (1024, 768), (1440, 900)]
BY_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "target-size"]
"""The rules whose outcome can change with the theme or the width."""
SPILLS = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .some(part => part.scrollWidth > part.clientWidth)"""
BOXES = """() => [...document.querySelectorAll(".board-face, #act, .seat, .toolbar")]
  .map(part => part.getBoundingClientRect().toJSON())"""


def check(page):
    """No violation by day on a desktop, nor by night on the narrowest phone, where nothing may spill."""
    assert (found := axe_violations(page)) == [], (page.url, found)
    wide = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 568})
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert (found := axe_violations(page, BY_LOOKS)) == [], (page.url, found)
    assert not page.evaluate(SPILLS), page.url
    page.set_viewport_size(wide)
    page.emulate_media(color_scheme="light")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_the_first_screen_is_light_and_asks_no_other_host(hall, visit):
    page, responses, hosts = visit(service_workers="allow"), [], set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    page.on("response", lambda response: responses.append(response))
    page.goto(hall.url, wait_until="networkidle")
    expect(page.locator(".live, .state:not(.loading)")).to_be_visible()
    sizes = {response.url: len(gzip.compress(response.body(), 6)) for response in responses}
    print(f"The first screen is {sum(sizes.values())} bytes gzipped:", sizes)
    assert any(url.endswith(".woff2") for url in sizes)
    assert sum(sizes.values()) < FIRST_SCREEN_BYTES, sizes
    assert hosts == {urlsplit(hall.url).netloc}


def test_the_screens_before_a_match_are_accessible(hall, visit, rival):
    rival(hall).ask("queue", "queued", game="snakes", players=3)
    for player in (rival(hall), rival(hall)):
        player.send("queue", game="ludo", players=2)
    player.until("snapshot")
    code = rival(hall).host("ludo", players=3, blockades=True)
    page = visit()
    for path, landmark in [
        ("/", ".home:has(.queues):has(.live)"),
        ("/live", ".page:not(.home) .live"),
        ("/settings", "input[type=checkbox]"),
        ("/nowhere", "text=stepped off the board"),
        ("/match/nothing", "text=no longer exists"),
        ("/join/ZZZZZZ", "text=No such room"),
        ("/play/snakes", "text=Find players"),
        ("/queue/ludo?players=4", "text=1 of 4 seats taken"),
        ("/host/ludo?blockades=true", "text=Usually about"),
        (f"/join/{code}", "text=Take a seat"),
    ]:
        page.goto(f"{hall.url}/#{path}")
        expect(page.locator(landmark).first).to_be_visible()
        check(page)
    button(page, "Take a seat").click()
    invite_link(page)
    check(page)


def test_the_table_and_all_that_opens_from_it_are_accessible(hall, visit):
    page = visit(f"{hall.url}/#/host/snakes?{SPRINT}")
    page.get_by_label("2 min").check()
    button(page, "Create room").click()
    button(page, "Start with bots").click()
    play_out([page], most=1)
    expect(button(page, "Roll")).to_be_enabled()
    check(page)
    page.set_viewport_size({"width": 320, "height": 568})
    for opener in ("Say something", "Leave the table", "Menu"):
        button(page, opener).click()
        assert (axe_violations(page), page.evaluate(SPILLS)) == ([], False), opener
        page.keyboard.press("Escape")
        expect(button(page, opener)).to_be_focused()
    for panel in ("Rules in force", "Move log", "Settings"):
        button(page, "Menu").click()
        button(page.get_by_role("dialog"), panel).click()
        assert (axe_violations(page), page.evaluate(SPILLS)) == ([], False), panel
        page.keyboard.press("Escape")
    play_out([page])
    expect(page.locator(".verdict")).to_be_visible()
    # Whoever won, the line that retells the match must hold the longest name.
    page.locator(".turning-point > span").evaluate("line => line.append('W'.repeat(32))")
    check(page)


def test_choosing_a_token_and_watching_are_accessible(hall, visit, rival):
    player = rival(hall)
    player.host("ludo", players=3, start_out=True)
    player.ask("fill", "update")
    while player.state["turn"]["action"] != "move":
        player.decide()
        player.wait(lambda state: state["turn"]["seat"] == player.seat)
    page = visit()
    sign_in(page, player)
    page.goto(hall.url)
    expect(page.locator(".board button").first).to_be_visible()
    check(page)
    watcher = visit(page.url)
    expect(watcher.locator(".chance")).to_have_count(3)
    check(watcher)


@pytest.mark.parametrize(
    ("game", "players", "locale"), [("ludo", 4, "en"), ("snakes", 4, "ar"), ("ludo", 6, "es")]
)
def test_board_seats_and_roll_fit_every_screen_without_scrolling(hall, visit, rival, game, players, locale):
    host = rival(hall, name="Wolfeschlegelsteinhausen")
    page = visit(f"{hall.url}/#/join/{host.host(game, players, turn_seconds=300)}", locale=locale)
    page.locator("main button.primary").click()
    host.wait(lambda state: state["seats"][1])
    host.send("fill")
    expect(page.locator(".seat")).to_have_count(players)
    expect(page.locator("html")).to_have_attribute("dir", "rtl" if locale == "ar" else "ltr")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.evaluate(BOXES)
        assert page.evaluate("document.documentElement.scrollHeight") == height
        assert max(box["height"] for box in boxes) > 0.75 * min(width, height)
        for index, box in enumerate(boxes):
            assert 0 <= box["left"] < box["right"] <= width, (width, height, box)
            assert 0 <= box["top"] < box["bottom"] <= height, (width, height, box)
            assert not any(overlap(box, other) for other in boxes[:index]), (width, height, box)


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 1


def test_language_and_theme_are_kept_and_a_translation_says_that_it_is_one(hall, visit):
    page = visit(hall.url)
    link(page, "Settings").click()
    page.get_by_label("Dark").check()
    page.get_by_label("Español").check()
    page.reload()
    expect(page.get_by_text("traducción automática")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.go_back()
    expect(heading(page, "Toma asiento")).to_be_visible()
    assert page.locator("html").get_attribute("lang") == "es"


def test_with_no_connection_the_online_buttons_say_so(hall, visit):
    page = visit(hall.url)
    expect(link(page, "Play online")).to_have_count(2)
    page.context.set_offline(True)
    expect(button(page, "No connection")).to_have_count(2)
    expect(link(page, "On this device")).to_have_count(2)
    check(page)
    page.context.set_offline(False)
    expect(link(page, "Play online")).to_have_count(2)


def test_live_boards_keep_up_to_date_and_come_in_pages(page_dir, visit, rival):
    def start_match(name):
        player = rival(server, name=name)
        player.ask("queue", "queued", game="snakes", players=2)
        player.ask("fill", "snapshot")
        return player

    with Server("--page", str(page_dir), "--turn-seconds", "300") as server:
        first = start_match("First")
        page = visit(f"{server.url}/#/live?game=snakes")
        token = page.locator(".mini-token").first
        opening = token.get_attribute("style")
        first.decide()
        rival(server).ask("watch", "snapshot", match=first.match)
        expect(token).not_to_have_attribute("style", opening)
        expect(page.get_by_text("1 watching")).to_be_visible()

        for number in range(PAGE_SIZE):
            start_match(f"Player {number}")
        expect(page.locator(".live li")).to_have_count(PAGE_SIZE)
        link(page, "Next page").click()
        expect(page.locator(".live li")).to_have_count(1)
        page.go_back()
        expect(page.locator(".live li")).to_have_count(PAGE_SIZE)
        link(page.get_by_role("main"), "Ludo").click()
        expect(heading(page, "The hall is quiet")).to_be_visible()


@pytest.mark.parametrize(("way", "start"), [("play", "Find players"), ("host", "Create room")])
def test_an_online_form_survives_a_reload_and_keeps_its_button_in_sight(hall, visit, way, start):
    page = visit(f"{hall.url}/#/{way}/ludo", viewport={"width": 320, "height": 568})
    expect(page.get_by_text(start)).to_be_in_viewport(ratio=1)
    three = page.get_by_role("group", name="Players").get_by_role("radio", name="3")
    three.check()
    page.reload()
    expect(three).to_be_checked()
