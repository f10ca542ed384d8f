"""Nobody is stranded, or seated unawares. The session's rules are tested in `clients/web/tests/online`."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import axe_violations
from tests.browser.people import SPRINT_BOARD, button, heading, invite_link, link, sign_in, take_seat

SMALLEST = {"viewport": {"width": 320, "height": 568}}


class Line:
    """Stands between a page and the server. While silent it carries nothing, and closes nothing."""

    def __init__(self, page):
        self.silent = False
        page.route_web_socket("**/ws", self._carry)

    def _carry(self, route):
        upstream = route.connect_to_server()
        route.on_message(lambda text: self.silent or upstream.send(text))
        upstream.on_message(lambda text: self.silent or route.send(text))
        route.on_close(lambda *_: None)


def finish(*players):
    while turn := players[0].state["turn"]:
        next(each for each in players if each.seat == turn["seat"]).decide()
        for each in players:
            each.wait(lambda state, turn=turn: not state["turn"] or state["turn"]["id"] > turn["id"])


def test_a_cancel_on_a_silent_link_reaches_the_server_when_the_link_is_back(hall, visit, rival):
    other = rival(hall)
    other.ask("queue", "queued", game="ludo", players=3)
    page = visit()
    line = Line(page)
    page.goto(f"{hall.url}/#/queue/ludo?players=3")
    expect(page.get_by_text("2 of 3 seats taken")).to_be_visible()
    while other.until("queued")["waiting"] != 2:
        pass

    line.silent = True
    button(page, "Cancel").click()
    expect(page.get_by_text("You will leave the queue as soon as it is back")).to_be_visible()
    line.silent = False
    expect(link(page, "Find players")).to_be_visible()
    assert other.until("queued")["waiting"] == 1


def test_leaving_on_a_silent_link_holds_through_a_reload(hall, visit, rival):
    host = rival(hall)
    page = visit()
    line = Line(page)
    take_seat(page, hall, host.host("snakes", players=3))
    host.wait(lambda state: state["seats"][1])

    line.silent = True
    button(page, "Leave room").click()
    expect(page.get_by_text("You will leave the table as soon as it is back")).to_be_visible()
    page.goto("about:blank")
    line.silent = False
    page.goto(hall.url)
    # The page's messages pass through this process, and only while Playwright is waiting for something.
    page.wait_for_function("() => JSON.parse(localStorage['dicehall.wishes']).value.leave === null")
    host.wait(lambda state: not state["seats"][1])
    expect(heading(page, "Pull up a chair")).to_be_visible()


def test_an_old_result_leads_to_its_rematch_and_an_old_invite_says_that_it_has_finished(hall, visit, rival):
    one, two = rival(hall), rival(hall)
    two.ask("join", "snapshot", code=one.host("snakes", **SPRINT_BOARD))
    one.wait(lambda state: state["turn"])
    finish(one, two)
    stranger = visit(f"{hall.url}/#/join/{one.code}).")
    expect(heading(stranger, "This match has finished")).to_be_visible()
    button(stranger, "See the result").click()
    expect(stranger.locator(".ranks")).to_be_visible()

    finished = one.match
    one.send("rematch")
    two.send("rematch")
    one.wait(lambda state: state["round"] == 2)
    page = visit()
    sign_in(page, one)
    page.goto(f"{hall.url}/#/match/{finished}")
    expect(page).to_have_url(re.compile(f"/match/{one.match}$"))
    expect(page.locator(".table")).to_have_attribute("data-status", "playing")


def test_a_host_who_is_watching_another_match_is_called_when_play_begins(hall, visit, rival):
    elsewhere = rival(hall)
    elsewhere.host("ludo")
    page = visit(f"{hall.url}/#/host/snakes")
    button(page, "Create room").click()
    code, lobby = invite_link(page).rsplit("/", 1)[1], page.url
    page.goto(f"{hall.url}/#/match/{elsewhere.match}")
    expect(page.get_by_text("ask a player for the invite link")).to_be_visible()
    expect(page.get_by_text("Your table is waiting")).to_be_visible()

    rival(hall).ask("join", "snapshot", code=code)
    expect(page.get_by_text("Your match has begun")).to_be_visible()
    expect(page).to_have_url(lobby)


def test_a_watcher_sits_down_becomes_host_and_has_start_in_view_beside_a_long_name(hall, visit, rival):
    host, guest = rival(hall, name="W" * 32), rival(hall, name="M" * 32)
    page = visit(f"{hall.url}/#/join/{host.host('ludo', players=4)}", **SMALLEST)

    def spills():
        return page.evaluate("document.documentElement.scrollWidth > innerWidth")

    expect(heading(page, "invites you")).to_be_visible()
    assert not spills()
    button(page, "Watch").click()
    expect(heading(page, "Waiting for 3 more")).to_be_visible()
    button(page, "Take a seat").click()
    invite_link(page)
    guest.ask("join", "snapshot", code=host.code)
    host.ask("leave", "left")
    expect(page.get_by_text("You are the host now")).to_be_visible()
    expect(button(page, "Remove " + "M" * 32)).to_be_attached()
    page.evaluate("scrollTo(0, 0)")
    expect(button(page, "Start with bots")).to_be_in_viewport(ratio=1)
    assert (spills(), axe_violations(page)) == (False, [])


def test_anyone_may_start_while_the_host_is_away(hall, visit, rival):
    host = rival(hall)
    page = visit()
    take_seat(page, hall, host.host("snakes", players=3))
    expect(button(page, "Start with bots")).to_have_count(0)
    host.socket.close()
    expect(page.get_by_text("The host is away")).to_be_visible()
    button(page, "Start with bots").click()
    expect(page.locator(".table")).to_be_visible()


def test_on_a_small_phone_an_invite_shows_its_button_and_a_lobby_who_has_come(hall, visit, rival):
    code = rival(hall).host("snakes", players=3, six_again=True, play_on=True, **SPRINT_BOARD)
    page = visit(f"{hall.url}/#/join/{code}", viewport={"width": 390, "height": 720})
    expect(button(page, "Take a seat")).to_be_in_viewport(ratio=1)
    button(page, "Take a seat").click()
    expect(page.locator(".invite")).to_be_visible()
    expect(page.locator(".room-seats li").first).to_be_in_viewport(ratio=1)
