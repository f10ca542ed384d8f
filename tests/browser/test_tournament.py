"""A tournament from set-up to podium: an organiser, the wall, and two phones among scripted entrants."""

import csv
import re

from playwright.sync_api import expect

from tests.accounts.callers import Caller
from tests.browser.chromium import DESKTOP, PHONE, axe_violations
from tests.browser.people import SPRINT, button, heading, link, spoken
from tests.harness import Server

SCRIPTED = ("Cleo", "Dev", "Ede", "Rude name")

OFF_SCREEN = """() => [...document.querySelectorAll(".projector :is(li, .tv-join, .round-clock)")]
  .filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  }).map((part) => part.textContent)"""

ROLL_UNTIL_RESULT = """() => {
  const changes = new MutationObserver(look);
  function look() {
    if (document.querySelector(".table[data-status=finished]")) changes.disconnect();
    else document.querySelector("#act[aria-disabled=false]")?.click();
  }
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  look();
}"""


def join(phone, name):
    phone.get_by_label("Your name").fill(name)
    button(phone, "Join the tournament").tap()
    expect(heading(phone, "You are in")).to_be_visible()


def hand_to_auto_play(rivals, round):
    """Scripted entrants give up each round as it begins, so that only the phones' tables take any time."""
    for each in rivals:
        each.wait(lambda state: state and state["tournament"]["round"] == round)
        each.send("leave")


def play_on(phones):
    """The phones may or may not share a table, so each rolls by itself whenever it can."""
    for phone in phones:
        phone.evaluate(ROLL_UNTIL_RESULT)
    for phone in phones:
        expect(phone.locator("dialog .ranks")).to_be_visible()


def confirm(page, action):
    button(page, action).click()
    button(page.get_by_role("dialog"), action).click()


def test_a_tournament_runs_from_one_code_to_the_podium(page_dir, visit, rival):
    with Server("--page", str(page_dir), "--bot-delay", "0") as server:
        plan = f"players=2&{SPRINT}&rounds=5&turn_seconds=120&break_seconds=300"
        organiser = visit(f"{server.url}/#/tournaments/snakes?{plan}")
        organiser.get_by_label("Tournament's name").fill("Lunch cup")
        organiser.get_by_role("group", name="Rounds").get_by_label("2").check()
        organiser.reload()
        expect(organiser.locator(".fit")).to_contain_text("It fits. 2 rounds of up to 20 minutes")
        assert axe_violations(organiser) == []
        button(organiser, "Create tournament").click()
        expect(button(organiser, "Start the tournament")).to_be_disabled()
        code = organiser.url.rpartition("/")[2]

        wall = visit(f"{server.url}/#/tournament/{code}/wall", **DESKTOP)
        expect(wall.locator(".tv-join")).to_contain_text(code)
        asha = visit(f"{server.url}/#/tournament/{code}", **PHONE)
        expect(asha.get_by_text("The highest square wins")).to_be_visible()
        assert axe_violations(asha) == []
        join(asha, "Asha")
        ben = visit(server.url, **PHONE)
        ben.get_by_label("Code", exact=True).fill(code.lower())
        button(ben, "Join").tap()
        join(ben, "Benn")
        *rivals, _ = scripted = [rival(server, name=name) for name in SCRIPTED]
        callers = [Caller(server, token=each.welcome["token"]) for each in scripted]
        for caller in callers[1:]:
            caller.ok("POST", f"tournaments/{code}/entries")
        expect(wall.locator(".arrivals li")).to_have_count(5)

        button(organiser, "Rename or remove Rude name").click()
        confirm(organiser, "Remove")
        button(organiser, "Rename or remove Benn").click()
        organiser.get_by_label("Name", exact=True).fill("Ben")
        button(organiser, "Rename").click()
        expect(ben.get_by_text("The organiser changed your name to Ben.")).to_be_visible()
        expect(wall.locator(".arrivals li")).to_have_text(["Ede", "Dev", "Ben", "Asha"])
        assert axe_violations(wall) == []

        # A phone is fetched from wherever it is.
        ben.goto(f"{server.url}/#/settings")
        button(organiser, "Start the tournament").click()
        for phone in (asha, ben):
            expect(heading(phone, "Round 1 of 2")).to_be_visible()
            expect(phone.locator(".toolbar").get_by_role("timer")).to_contain_text(re.compile(r"\d\d:\d\d"))
        expect(wall.locator(".table-tile .board")).to_have_count(2)
        assert (wall.evaluate(OFF_SCREEN), axe_violations(wall)) == ([], [])
        button(organiser, "Pause").click()
        expect(asha.locator(".prompt")).to_contain_text("The organiser has paused the tournament.")
        callers[0].ok("POST", f"tournaments/{code}/entries")
        button(organiser, "Admit Cleo").click()
        expect(organiser.locator(".entrant-table tbody tr")).to_have_count(5)
        assert axe_violations(organiser) == []
        button(organiser, "Resume").click()

        # Nobody can finish this board in one turn, so the time limit ends the phones' matches.
        confirm(organiser, "End the round")
        for phone in (asha, ben):
            expect(phone.locator(".round-clock")).to_have_text("Last lap")
            expect(spoken(phone)).to_contain_text("This lap is the last.")
        hand_to_auto_play(rivals[1:], 1)
        play_on([asha, ben])
        result = asha.get_by_role("dialog")
        expect(result).to_contain_text("The round's time ran out.")
        expect(result.locator(".verdict.fair")).to_be_visible()
        expect(result).to_contain_text("Round 1 is over")
        expect(button(asha, "Rematch")).to_have_count(0)
        assert axe_violations(asha) == []
        button(asha, "Back to the tournament").tap()
        expect(asha.locator(".entrant-table [aria-current]")).to_contain_text("AshaYou")
        expect(wall.locator(".projector > .leaders li")).to_have_count(5)

        # Ben is still looking at his result.
        button(organiser, "Start the round now").click()
        for phone in (asha, ben):
            expect(heading(phone, "Round 2 of 2")).to_be_visible()
            expect(phone.locator(".table[data-status=playing]")).to_be_visible()
        hand_to_auto_play(rivals, 2)
        play_on([asha, ben])

        expect(wall.locator(".podium li")).to_have_count(3)
        standings = callers[0].ok("GET", f"tournaments/{code}")["standings"]
        names = [each["name"] for each in standings]
        expect(wall.locator(".podium bdi, .leaders bdi")).to_have_text(names)
        assert (wall.evaluate(OFF_SCREEN), axe_violations(wall)) == ([], [])
        link(wall, "Back to the tournament").click()
        with wall.expect_download() as download:
            button(wall, "Download CSV").click()
        rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
        assert [row["name"] for row in rows] == names
        assert axe_violations(wall) == []
