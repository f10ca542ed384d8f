"""The account in Chromium: coins, the shop, email recovery, history, the player's data, and reports."""

import json
import re
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from dicehall_server.version import VERSION
from tests.accounts.callers import SPRINT, Caller, new_address, refusal
from tests.accounts.mailroom import Mailroom
from tests.browser.chromium import PATIENCE_MS, PHONE, axe_violations
from tests.browser.people import Rival, button, heading, invite_link, link, take_seat, token_of
from tests.harness import Server


@pytest.fixture(scope="module")
def mailroom():
    with Mailroom() as running:
        yield running


@pytest.fixture(scope="module")
def server(page_dir, mailroom):
    server = Server("--page", page_dir, "--mail", mailroom.url, "--bot-delay", 0)
    server.flags += ["--public-url", server.url]
    with server:
        yield server


def finish_matches(server, token, count):
    """Against a bot, on a board where they take a few rolls."""
    player = Rival(server, token=token)
    for _ in range(count):
        player.host("snakes", **SPRINT)
        player.ask("fill", "update")
        while not player.state["ranks"]:
            player.play_turn()
    player.socket.close()
    wait_for_results(server, token, count)


def wait_for_results(server, token, count):
    caller = Caller(server, token=token)
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while caller.me()["games"]["snakes"]["played"] < count:
        assert time.monotonic() < deadline


def open_as(visit, server, token, screen, **options):
    page = visit(**options)
    kept = json.dumps(json.dumps({"version": 1, "value": token}))
    page.add_init_script(f"localStorage['dicehall.token'] ??= {kept}")
    page.goto(f"{server.url}/#/{screen}")
    return page


def ask_for_code(page, typed):
    # Behind a dialog the field is inert, and `fill` would type nothing without complaint.
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_label("Email address").fill(typed)
    button(page, "Send a code").click()
    return page.get_by_label("Code from the mail")


def test_a_player_buys_a_die_links_an_address_recovers_elsewhere_and_is_seen_with_it(visit, server, mailroom):
    page, address = visit(server.url, **PHONE), new_address()
    button(page, "Check in").click()
    link(page, "Shop: you have 20 coins").click()
    button(page, "Gold: 200 coins").click()
    expect(page.get_by_role("dialog")).to_contain_text("You need 180 more coins")
    button(page, "Close").click()
    button(page, "Ruby: 20 coins").click()
    assert axe_violations(page) == []
    button(page, "Buy for 20").click()
    expect(button(page, "In use: Ruby")).to_be_visible()
    assert axe_violations(page) == []

    # An open page would follow its player to the table.
    page.goto(f"{server.url}/licenses.txt")
    finish_matches(server, token_of(page), 1)
    page.goto(f"{server.url}/#/profile")
    expect(page.get_by_text("Clearing the browser's data loses it for good")).to_be_visible()
    button(page, "Change your name").click()
    page.get_by_label("Name", exact=True).fill("आशा")
    button(page, "Save").click()
    code = ask_for_code(page, address)
    expect(code).to_be_visible()
    page.reload()
    code.fill(mailroom.next(address).code)
    assert axe_violations(page) == []
    button(page, "Link the address").click()
    expect(page.get_by_text(f"Linked to {address}")).to_be_visible()
    page.context.close()

    fresh = visit(server.url, color_scheme="dark")
    link(fresh, "Your profile").click()
    link(fresh, "Played before? Recover your account").click()
    expect(heading(fresh, "Recover an account")).to_be_visible()
    code = ask_for_code(fresh, f" {address.upper()} ")
    expect(code).to_be_visible()
    fresh.reload()
    code.fill("00000000")
    button(fresh, "Recover my account").click()
    expect(fresh.get_by_role("alert")).to_contain_text("wrong, used or expired")
    assert axe_violations(fresh) == []
    code.fill(mailroom.next(address).code)
    button(fresh, "Recover my account").click()
    expect(heading(fresh, "आशा")).to_be_visible()
    expect(fresh.locator(".results a")).to_have_count(1)
    assert axe_violations(fresh) == []
    link(fresh, "Shop: you have 0 coins").click()
    expect(button(fresh, "In use: Ruby")).to_be_visible()
    expect(fresh.get_by_text("Streak: 1 day.")).to_be_visible()

    fresh.goto(f"{server.url}/#/host/snakes")
    expect(fresh.locator(".playing-as")).to_contain_text("आशा")
    button(fresh, "Create room").click()
    code = invite_link(fresh).rpartition("/")[2]
    opponent = visit()
    take_seat(opponent, server, code)
    expect(opponent.locator(".table")).to_contain_text("आशा")
    expect(opponent.locator(".die[data-look=ruby]")).to_be_visible()


def test_a_scanner_that_runs_the_link_gains_nothing_and_a_guest_with_coins_is_asked(visit, server, mailroom):
    owner = Caller.guest(server)
    owner.ok("PATCH", "me", {"name": "Asha"})
    address = owner.link(mailroom)
    owner.ok("POST", "recovery", {"email": address})
    mail = mailroom.next(address)

    scanner, sent = visit(), []
    scanner.on("request", lambda request: sent.append(f"{request.url.partition('#')[0]} {request.post_data}"))
    scanner.goto(mail.link, wait_until="networkidle")
    expect(button(scanner, "Recover my account")).to_be_visible()
    assert not any(mail.key in request for request in sent)
    assert "Asha" not in scanner.content()
    assert scanner.evaluate("localStorage.getItem('dicehall.token')") is None
    assert owner.me()["devices"] == 1

    page = visit(server.url)
    button(page, "Check in").click()
    expect(link(page, "Shop: you have 20 coins")).to_be_visible()
    guest = token_of(page)
    page.goto(mail.link)
    button(page, "Recover my account").click()
    expect(page.get_by_role("dialog")).to_contain_text("all of this will be lost")
    assert axe_violations(page) == []
    button(page, "Cancel").click()
    assert (token_of(page), owner.me()["devices"]) == (guest, 1)
    button(page, "Recover my account").click()
    button(page, "Replace").click()
    expect(heading(page, "Asha")).to_be_visible()
    assert mail.key not in page.url
    assert refusal(Caller(server, token=guest).call("GET", "me")) == (401, "bad_token")

    owner.ok("POST", "me/sign-out-others")
    expect(page.get_by_text("This device was signed out")).to_be_visible()
    expect(page.get_by_text("This account lives in this browser alone")).to_be_visible()


def test_history_pages_the_export_downloads_and_deleting_starts_afresh(visit, server, mailroom):
    owner, address = Caller.guest(server), new_address()
    finish_matches(server, owner.token, 21)
    owner.ok("POST", "me/check-in")
    owner.ok("POST", "me/purchases", {"item": "die-ruby"})
    owner.ok("POST", "me/email", {"email": address})
    page = open_as(visit, server, owner.token, mailroom.next(address).link.partition("#/")[2])
    button(page, "Link the address").click()
    expect(heading(page, "Your address is linked")).to_be_visible()
    assert axe_violations(page) == []

    page.goto(f"{server.url}/#/history")
    expect(page.locator(".results li")).to_have_count(20)
    button(page, "Show older matches").click()
    expect(page.locator(".results li")).to_have_count(21)
    assert axe_violations(page) == []

    page.reload()
    expect(page.locator(".results li")).to_have_count(21)
    link(page, "Your profile").click()
    with page.expect_download() as download:
        button(page, "Download my data").click()
    export = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert (export["profile"]["email"], len(export["history"])) == (address, 21)

    button(page, "Delete my account").click()
    button(page, "Delete for good").click()
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    expect(button(page, "Check in")).to_be_visible()
    assert refusal(owner.call("GET", "me")) == (401, "bad_token")
    assert not re.search(f"ruby|{address}", page.evaluate("JSON.stringify(localStorage)"))


def test_without_a_server_a_report_waits_and_the_die_holds(visit, page_dir):
    with Server("--page", page_dir) as server:
        owner = Caller.guest(server)
        owner.ok("POST", "me/check-in")
        owner.ok("POST", "me/purchases", {"item": "die-ruby"})
        page = open_as(visit, server, owner.token, "profile")
        expect(page.get_by_text("Recovery by email is off on this server.")).to_be_visible()
        expect(page.get_by_label("Email address")).to_have_count(0)
        expect(page.get_by_text("Safari clears that data")).to_be_visible()
        rival = Rival(server)
        take_seat(page, server, rival.host("snakes"))

        page.route("**/api/**", lambda route: route.abort())
        button(page, "Menu").click()
        button(page, "Report a problem").click()
        page.get_by_label("What went wrong?").fill("The die is stuck")
        assert axe_violations(page) == []
        button(page, "Send the report").click()
        expect(page.get_by_text("Your report is kept here")).to_be_visible()
        assert page.url.endswith(rival.match)

        page.goto(f"{server.url}/#/offline/snakes")
        page.reload()
        button(page, "Start the match").click()
        expect(page.locator(".die[data-look=ruby]")).to_be_visible()
        button(page, "Menu").click()
        button(page, "Report a problem").click()
        expect(page.get_by_text("It names the match local-")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("dialog")).to_have_count(0)

        page.unroute("**/api/**")
        with page.expect_response("**/api/reports"):
            page.evaluate("dispatchEvent(new Event('online'))")
        command = [sys.executable, "-m", "dicehall_server", "reports", "--store", server.store, "--json"]
        printed = subprocess.run(command, capture_output=True, check=True).stdout
        (report,) = map(json.loads, printed.splitlines())
        assert (report["text"], report["match"], report["version"]) == (
            "The die is stuck",
            rival.match,
            VERSION,
        )
        rival.socket.close()


def test_a_double_tap_confirms_nothing_wherever_its_second_half_lands(visit, server):
    owner = Caller.guest(server)
    page = open_as(visit, server, owner.token, "profile", **PHONE)
    expect(button(page, "Delete my account")).to_be_visible()
    # Time stands still, so the second tap is quick however slow the machine is.
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    button(page, "Delete my account").tap()
    box = button(page, "Delete for good").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.clock.resume()
    button(page, "Cancel").tap()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert owner.me()["devices"] == 1


def test_a_failed_request_disables_and_hides_nothing(visit, server):
    owner = Caller.guest(server)
    finish_matches(server, owner.token, 1)
    page = open_as(visit, server, owner.token, "shop")
    expect(button(page, "Ruby: 20 coins")).to_be_visible()
    page.route("**/api/**", lambda route: route.abort())
    button(page, "Check in").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/api/**")
    button(page, "Check in").click()
    expect(link(page, "Shop: you have 20 coins")).to_be_visible()

    page.route(re.compile("api/(server|me/history)"), lambda route: route.abort())
    link(page, "Your profile").click()
    expect(button(page, "Try again")).to_have_count(2)
    expect(link(page, "Match history")).to_be_visible()
    page.unroute_all()
    button(page, "Try again").last.click()
    expect(page.get_by_label("Email address")).to_be_visible()


def test_recovery_asks_for_a_live_seat_first(visit, server, rival):
    host, page = rival(server), visit()
    take_seat(page, server, host.host("snakes"))
    page.goto(f"{server.url}/#/recover")
    page.reload()
    expect(heading(page, "You have a seat in a match")).to_be_visible()
    expect(page.get_by_label("Email address")).to_have_count(0)
    button(page, "Leave it").click()
    button(page, "Give up my seat").click()
    host.wait(lambda state: state["seats"][1] and state["seats"][1]["left"])
    expect(page.get_by_label("Email address")).to_be_visible()


def test_history_tells_namesakes_apart(visit, server, rival):
    sam, *others = (rival(server, name=name) for name in ("Sam", "Sam", "Brave Otter"))
    code = sam.host("snakes", players=3, **SPRINT)
    for other in others:
        other.ask("join", "snapshot", code=code)
    for other in others:
        other.send("leave")
    while not sam.state["ranks"]:
        sam.play_turn()
    wait_for_results(server, sam.welcome["token"], 1)
    page = open_as(visit, server, sam.welcome["token"], "history", locale="es")
    expect(page.locator(".results")).to_contain_text(re.compile(r"Sam\W*\(asiento 2\).*Nutria Valiente"))
