"""A stranger plays a turn-a-day offer in separate visits, and the queue keeps a busy player's place."""

import re

import httpx
from playwright.sync_api import expect

from tests.browser.chromium import axe_violations
from tests.browser.people import button, heading, link, token_of


def at_rest(hall, match):
    """The open turn once the server has stopped playing, or None at the end."""
    with httpx.Client(trust_env=False) as client:
        while True:
            turn = client.get(f"{hall.url}/api/matches/{match}").json()["state"]["turn"]
            if not turn or turn["deadline"]:
                return turn


def test_a_stranger_takes_an_offer_and_is_shown_what_they_missed(hall, visit, rival):
    page = visit(f"{hall.url}/#/play/ludo")
    link(page, "Turn a day").click()
    expect(page.get_by_text("Expect about 36 visits each.")).to_be_visible()
    page.get_by_role("button", name="Quick game: about 10 visits").click()
    expect(page.get_by_text("Expect about 10 visits each.")).to_be_visible()
    assert axe_violations(page) == []

    # With four tokens, the match is sure to stop for each player.
    maker = rival(hall, name="Asha")
    maker.ask("create", "snapshot", game="ludo", players=2, turn_seconds=86_400, offer=True)
    page.reload()
    page.get_by_role("link", name=re.compile("Asha.*1 day a turn")).click()
    button(page, "Take a seat").click()
    expect(page.locator(".table")).to_be_visible()
    token = token_of(page)
    page.goto("about:blank")

    while (turn := at_rest(hall, maker.match))["seat"] == maker.seat:
        maker.wait(lambda state: state["turn"] and state["turn"]["id"] == turn["id"])
        maker.decide()

    # A device that has noted no visit is shown everything.
    page.goto(f"{hall.url}/healthz")
    page.evaluate("localStorage.removeItem('dicehall.slow.visits')")
    page.goto(hall.url)
    page.get_by_role("link", name=re.compile("Ludo with Asha.*Your turn")).click()
    expect(heading(page, "Since your last visit")).to_be_visible()
    assert axe_violations(page) == []
    button(page, "Take my turn").click()
    page.locator(".moves button").first.click()
    maker.wait(lambda state: state["turn"] and state["turn"]["id"] > turn["id"])
    link(page, "Home").click()
    expect(page.get_by_role("link", name=re.compile("Ludo with Asha"))).to_be_visible()

    page.goto("about:blank")
    elsewhere = rival(hall, token=token)
    elsewhere.ask("watch", "snapshot", match=maker.match)
    for player in (elsewhere, maker):
        player.ask("leave", "left")
    assert at_rest(hall, maker.match) is None
    page.goto(hall.url)
    page.get_by_role("link", name="A match of Ludo has ended").click()
    expect(page.locator(".verdict.fair")).to_contain_text("The server rolled for everyone.")


def test_a_player_in_the_quick_queue_plays_the_computer_and_keeps_their_place(hall, visit, rival):
    page = visit(f"{hall.url}/#/play/ludo")
    page.get_by_label("Quick game").check()
    link(page, "Find players").click()
    other = rival(hall)
    expect(page.get_by_text("2 people are online.")).to_be_visible()
    assert axe_violations(page) == []
    button(page, "Play the computer meanwhile").click()
    page.locator("#act[aria-disabled=false]").click()
    expect(page.locator(".queue-standing")).to_contain_text("1/2")

    other.ask("queue", "snapshot", game="ludo", players=2, options={"tokens": 2, "start_out": True})
    assert other.seat == 1
    expect(page).to_have_url(f"{hall.url}/#/match/{other.match}")
    expect(page.get_by_text("Your table is ready.").first).to_be_visible()
