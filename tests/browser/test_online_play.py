"""Whole matches in Chromium, from the home screen to the result."""

import re
from itertools import cycle

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, PLAIN_HOST
from tests.browser.people import SPRINT, button, heading, invite_link, link, play_out, ranks
from tests.harness import RedisServer, Server

NAMES = {"snakes": "Snakes and Ladders", "ludo": "Ludo"}
LATE = {"snakes": "Square [5-9][0-9]", "ludo": "3/4 home|1/2 home"}
SMALL = {"viewport": {"width": 640, "height": 400}}


@pytest.fixture(scope="module")
def cluster(page_dir):
    flags = ("--page", str(page_dir), "--turn-seconds", "0", "--steer", "on")
    with (
        RedisServer() as redis,
        Server(*flags, store=redis.url) as one,
        Server(*flags, store=redis.url) as two,
    ):
        yield one, two


def game_link(page, game, way):
    return link(page.get_by_role("region", name=NAMES[game]), way)


def stored_ranks(server, page):
    match = page.url.rsplit("/", 1)[1]
    state = httpx.get(f"{server.url}/api/matches/{match}", trust_env=False).json()["state"]
    places = [[rank, seat["name"]] for rank, seat in zip(state["ranks"], state["seats"], strict=True)]
    return sorted(places, key=lambda place: place[0])


@pytest.mark.parametrize("game", NAMES)
def test_strangers_on_two_servers_find_each_other_and_finish_while_another_watches(cluster, visit, game):
    one, two = cluster
    first, sockets = visit(**SMALL), []
    first.on("websocket", lambda socket: sockets.append(socket))
    first.goto(one.url)
    game_link(first, game, "Play online").click()
    link(first, "Find players").click()
    expect(first.get_by_text("1 of 2 seats taken")).to_be_visible()

    second = visit(two.url, **SMALL)
    second.get_by_role("link", name=f"{NAMES[game]} 1 of 2 seats taken").click()
    # The watcher comes late, and then has the most to catch up on.
    play_out([first, second], until=LATE[game])

    watcher = visit(two.url, **SMALL)
    watcher.get_by_role("link", name=f"Watch {NAMES[game]}").click()
    expect(watcher.locator(".chance")).to_have_text([re.compile(r"\d+%")] * 2)
    expect(button(watcher, "Roll")).to_have_count(0)
    expect(first.locator(".watchers")).to_contain_text("1 watching")
    expect(first.locator(".chance")).to_have_count(0)

    play_out([first, second])
    assert ranks(first) == ranks(second) == ranks(watcher) == stored_ranks(one, first)
    assert sockets[0].is_closed()
    assert sockets[-1].url.endswith(f"?table={first.url.rsplit('/', 1)[1]}")


@pytest.mark.parametrize(("game", "rule"), [("snakes", "passes 100 wins"), ("ludo", "Bring 2 tokens home")])
def test_friends_meet_by_invite_link_finish_and_are_followed_into_a_rematch(hall, visit, game, rule):
    host = visit(hall.url, **SMALL)
    game_link(host, game, "With friends").click()
    if game == "ludo":
        host.get_by_text("House rules").click()
        host.get_by_role("group", name="Tokens each").get_by_label("2").check()
        host.get_by_label("Start with one out").check()
    else:
        host.get_by_label("Win", exact=True).check()
    host.get_by_label("None").check()
    expect(host.get_by_text("Usually about")).to_be_visible()
    button(host, "Create room").click()
    invite = invite_link(host)

    friend = visit(invite, **SMALL)
    expect(friend.get_by_text(rule)).to_be_visible()
    button(friend, "Take a seat").click()
    play_out([host, friend], until=LATE[game])
    watcher = visit(invite, **SMALL)
    expect(heading(watcher, "This table is full")).to_be_visible()
    button(watcher, "Watch").click()
    expect(watcher.get_by_text("You are watching.")).to_be_visible()

    play_out([host, friend])
    assert ranks(host) == ranks(friend) == ranks(watcher) == stored_ranks(hall, host)

    finished = host.url
    button(host, "Rematch").click()
    expect(friend.get_by_text("Ready for a rematch")).to_be_visible()
    button(friend, "Rematch").click()
    expect(button(friend, "Roll")).to_be_enabled()
    assert friend.url != finished
    expect(host).to_have_url(friend.url)
    expect(watcher).to_have_url(friend.url)
    expect(watcher.locator(".table")).to_have_attribute("data-status", "playing")


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(40):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def test_a_match_by_keyboard_alone(hall, visit):
    page = visit(hall.url, **SMALL)

    def press(target, key="Enter"):
        tab_to(page, target)
        page.keyboard.press(key)

    press(game_link(page, "ludo", "With friends"))
    press(page.locator("summary"))
    press(page.get_by_role("group", name="Tokens each").get_by_label("4"), "ArrowLeft")
    press(page.get_by_label("Start with one out"), "Space")
    press(button(page, "Create room"))
    press(button(page, "Start with bots"))
    expect(page.locator(".standing")).to_have_text(["113 to go"] * 2)
    page.keyboard.press("p")
    expect(page.locator(".announcer")).to_contain_text("(Orange circle): token 1, the start square")

    def act(page, spot):
        turn = int(page.locator(".controls").get_attribute("data-turn"))
        if spot["roll"]:
            page.keyboard.press("r" if turn % 2 else "Space")
        elif turn % 2:
            page.keyboard.press(page.locator(".piece-number").first.text_content())
        else:
            press(page.locator(".board button").first)

    play_out([page], act)
    expect(
        page.locator(".announcer", has_text=re.compile(r"(rolled \d|moved token).* won!"))
    ).to_be_attached()
    press(button(page, "Home"))
    expect(heading(page, "Pull up a chair")).to_be_visible()


def test_a_match_by_touch_alone(hall, visit):
    page = visit(hall.url, **PHONE)
    game_link(page, "ludo", "With friends").tap()
    page.get_by_text("House rules").tap()
    page.get_by_role("group", name="Tokens each").get_by_label("2").tap()
    page.get_by_label("Start with one out").tap()
    button(page, "Create room").tap()
    button(page, "Start with bots").tap()
    die = page.locator(".die-button").bounding_box()
    # Taking the two in turn also keeps two quick rolls from being one double tap.
    on_die = cycle([True, False])

    def tap(page, spot):
        if spot["roll"] and next(on_die):
            spot = {"x": die["x"] + die["width"] / 2, "y": die["y"] + die["height"] / 2}
        page.touchscreen.tap(spot["x"], spot["y"])

    play_out([page], tap)
    assert ranks(page) == stored_ranks(hall, page)


def test_a_match_on_a_plain_http_address_with_its_link_copied_and_its_dice_checked(hall, visit):
    home = hall.url.replace("127.0.0.1", PLAIN_HOST)
    host = visit(f"{home}/#/host/snakes?{SPRINT}")
    assert host.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    button(host, "Create room").click()
    button(host, "Copy link").click()
    expect(host.get_by_text("Copied")).to_be_visible()
    invite = invite_link(host)
    assert invite.startswith(f"{home}/join/")

    friend = visit(home)
    friend.get_by_label("Code", exact=True).press("Control+v")
    expect(friend.get_by_label("Code", exact=True)).to_have_value(invite)
    button(friend, "Join").click()
    button(friend, "Take a seat").click()
    play_out([host, friend])
    assert ranks(host) == ranks(friend) == stored_ranks(hall, host)
    expect(host.locator(".verdict")).to_contain_text("Fair dice")
