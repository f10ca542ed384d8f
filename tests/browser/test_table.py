"""What a player can do at a table, and in the room before it."""

import math
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.people import button, heading, invite_link, link, spoken, take_seat
from tests.browser.test_navigation import TRANSLATE
from tests.harness import Server


def code_of(page):
    return invite_link(page).rsplit("/", 1)[1]


def host_room(visit, server, path):
    page = visit(f"{server.url}/#/host/{path}")
    page.get_by_label("None").check()
    button(page, "Create room").click()
    return page, code_of(page)


def from_menu(page, name):
    button(page, "Menu").click()
    button(page.get_by_role("dialog"), name).click()


@pytest.mark.parametrize("minutes", [5, -5])
def test_the_countdown_ignores_a_wrong_device_clock(hall, visit, rival, minutes):
    host = rival(hall)
    code = host.host("snakes", turn_seconds=120)
    page = visit()
    page.add_init_script(f"{{ const now = Date.now; Date.now = () => now() + {minutes} * 60_000; }}")
    take_seat(page, hall, code)
    host.play_turn()
    expect(button(page, "Roll")).to_be_enabled()
    shown = int(page.get_by_role("timer").text_content())
    assert math.floor(host.state["turn"]["deadline"] / 1000 - time.time()) <= shown <= 120
    expect(page.get_by_role("timer")).not_to_have_text(str(shown))


def test_a_player_who_runs_out_of_time_is_played_for_until_they_are_back(page_dir, visit, rival):
    with Server("--page", str(page_dir), "--turn-seconds", "0.3", "--bot-delay", "600") as server:
        page = visit(f"{server.url}/#/queue/snakes?players=2")
        button(page, "Start with bots").click()
        expect(page.locator(".table-log")).to_contain_text("ran out of time")
        expect(page.locator(".seat").first).to_contain_text("Auto-play")
        button(page, "I'm back").click()
        expect(button(page, "Roll")).to_be_disabled()
        expect(page.locator(".seat").first).not_to_contain_text("Auto-play")


CUT_OFF = """() => [...document.querySelectorAll(".seat :is(.name, .standing, .seat-tags > *), .headline")]
  .filter((element) => {
    const words = document.createRange();
    words.selectNodeContents(element);
    const inner = words.getBoundingClientRect();
    const outer = element.closest(".seat, .controls").getBoundingClientRect();
    return inner.left < outer.left - 1 || inner.right > outer.right + 1;
  }).map((element) => element.textContent)"""


def test_no_name_is_cut_on_a_narrow_phone_and_roll_is_in_reach_when_zoomed(hall, visit, rival):
    host = rival(hall, name="Wolfeschlegelsteinhausenbergerd")
    page = visit()
    take_seat(page, hall, host.host("ludo", players=4, turn_seconds=300, teams=True))
    host.ask("fill", "update")
    host.play_turn()
    expect(button(page, "Roll")).to_be_enabled()
    expect(page.locator(".seat").last).to_contain_text("Partner")
    for width in (320, 360):
        page.set_viewport_size({"width": width, "height": 568})
        assert page.evaluate(CUT_OFF) == []
    # A laptop and a phone, each at 300%.
    for width, height in ((427, 200), (130, 240)):
        page.set_viewport_size({"width": width, "height": height})
        expect(button(page, "Roll")).to_be_in_viewport(ratio=0.99)
        button(page, "Roll").click(trial=True)
        page.locator(".board").scroll_into_view_if_needed()
        expect(page.locator(".board")).to_be_in_viewport()


def test_a_turn_is_announced_inside_an_open_dialog(hall, visit, rival):
    other = rival(hall, name="Noor")
    page = visit()
    take_seat(page, hall, other.host("snakes"))
    expect(button(page, "Roll")).to_be_focused()
    button(page, "Menu").click()
    other.play_turn()
    expect(page.locator("dialog .announcer")).to_contain_text(re.compile(r"Noor rolled.*Your turn"))


def test_a_translated_table_goes_on_changing(hall, visit, rival):
    other = rival(hall, name="Noor")
    page = visit()
    take_seat(page, hall, other.host("snakes"))
    expect(page.locator(".headline")).to_have_text("Noor's turn")
    page.evaluate(TRANSLATE)
    other.play_turn()
    expect(page.locator(".headline")).to_have_text("Your turn")
    expect(page.locator(".standing").first).to_have_text(f"Square {other.state['positions'][0]}")


def test_the_host_removes_pauses_and_puts_an_absent_seat_on_auto_play(hall, visit, rival):
    host, code = host_room(visit, hall, "snakes?players=3")
    guest = visit()
    take_seat(guest, hall, code)
    expect(guest.get_by_role("button", name="Remove")).to_have_count(0)
    host.get_by_role("button", name="Remove").click()
    expect(heading(guest, "You were removed")).to_be_visible()

    absent = rival(hall, name="Noor")
    absent.ask("join", "snapshot", code=code)
    guest = visit()  # Whoever was removed stays out.
    take_seat(guest, hall, code)
    button(host, "Start").click()
    expect(guest.locator(".seat", has_text="Noor")).to_be_visible()
    absent.socket.close()
    expect(guest.locator(".seat", has_text="Noor")).to_contain_text("Away")

    from_menu(host, "Pause the match")
    expect(guest.locator(".prompt")).to_contain_text("Paused")
    button(host, "Carry on").click()
    button(host, "Roll").click()
    from_menu(host, "Put Noor on auto-play")
    expect(button(guest, "Roll")).to_be_enabled()
    expect(guest.locator(".table-log")).to_contain_text("Noor rolled")
    from_menu(host, re.compile("Put (?!Noor)"))
    expect(host.get_by_text("Give them a little longer")).to_be_visible()


def test_phrases_reach_the_table_until_they_are_muted(hall, visit, rival):
    other = rival(hall, name="Noor")
    page = visit()
    take_seat(page, hall, other.host("snakes"))
    expect(page.locator(".seat", has_text="Noor")).to_have_attribute("data-corner", "1")
    other.send("emote", emote="good_luck")
    expect(spoken(page)).to_contain_text("Noor: Good luck!")

    button(page, "Say something").click()
    page.get_by_label("Mute other players").check()
    button(page, "Thanks!").click()
    assert [other.until("emote")["emote"] for _ in range(2)] == ["good_luck", "thanks"]
    other.ask("emote", "emote", emote="hurry")
    other.play_turn()
    expect(spoken(page)).to_contain_text("Noor rolled")
    assert "Your move" not in spoken(page).text_content()


def test_a_seated_player_is_led_back_from_elsewhere_and_may_give_the_seat_up(hall, visit, rival):
    other = rival(hall)
    page = visit()
    take_seat(page, hall, other.host("ludo"))
    table = page.url
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(f"{hall.url}/#/host/ludo")
    expect(link(page, "Return")).to_be_in_viewport(ratio=1)
    page.goto(f"{hall.url}/#/settings")
    link(page.locator(".banner"), "Return").click()
    expect(page.locator(".table")).to_be_visible()

    again = page.context.new_page()
    again.goto(hall.url)
    expect(again).to_have_url(table)
    again.goto(f"{hall.url}/#/queue/snakes")
    button(again, "Leave it").click()
    button(again, "Give up my seat").click()
    expect(heading(again, "Looking for players")).to_be_visible()
    other.wait(lambda state: state["seats"][1] and state["seats"][1]["left"])
    expect(page.get_by_text("You are in a queue.")).to_be_visible()


def test_going_back_from_the_queue_gives_the_ticket_up_and_a_reload_does_not(hall, visit, rival):
    other = rival(hall)
    other.ask("queue", "queued", game="ludo", players=4)
    page = visit(f"{hall.url}/#/play/ludo?players=4")
    expect(page.get_by_text("1 person is waiting")).to_be_visible()
    link(page, "Find players").click()
    expect(page.get_by_text("2 of 4 seats taken")).to_be_visible()
    page.reload()
    expect(page.get_by_text("2 of 4 seats taken")).to_be_visible()
    other.ask("ping", "pong")

    page.go_back()
    expect(link(page, "Find players")).to_be_visible()
    while other.until("queued")["waiting"] != 1:
        pass
    expect(page.get_by_text("1 person is waiting")).to_be_visible()


def test_names_stay_text(hall, visit, rival):
    name = "<img src=x><b>{name}$&"
    other = rival(hall, name=name)
    page = visit(f"{hall.url}/#/join/{other.host('snakes')}")
    expect(heading(page, f"{name} invites you")).to_be_visible()
    button(page, "Take a seat").click()
    other.play_turn()
    expect(page.locator(".table-log")).to_contain_text(f"{name} rolled")
    expect(page.locator(".seat .name").first).to_have_text(name)
    expect(page.locator("main img")).to_have_count(0)


def test_a_wrong_code_says_so(hall, visit):
    page = visit(hall.url)
    page.get_by_label("Code", exact=True).fill("abc")
    button(page, "Join").click()
    expect(page.get_by_role("alert")).to_contain_text("6 letters and digits")
    page.get_by_label("Code", exact=True).fill("zzz-zzz")
    button(page, "Join").click()
    expect(page.get_by_text(re.compile("No room has the code ZZZZZZ"))).to_be_visible()
