"""People at an online table: some in Chromium, with real clicks, taps and keys, and some on a bare socket."""

import json
import re
import time

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.chromium import PATIENCE_MS

SPRINT = "jumps=1-94,2-95,3-96,4-97,5-98,6-99&overshoot=win"
"""A board that the first roll almost finishes."""
SPRINT_BOARD = {"board": "custom", "jumps": [[die, 93 + die] for die in range(1, 7)], "overshoot": "win"}
"""The same, as a message's options."""

GLANCE_MS = 500

NEXT_TURN = """([seen, decided, glance]) => new Promise((resolve) => {
  const changes = new MutationObserver(() => look(false));
  const timer = setTimeout(() => look(true), glance);
  function look(last) {
    const over = document.querySelector("dialog .ranks");
    const turn = Number(document.querySelector(".controls")?.dataset.turn) || 0;
    // The big button also ends a pause, and has its shortcut only while it rolls.
    const target = turn > decided && document.querySelector(".board button, #act[aria-keyshortcuts]");
    if (!last && !over && !target && turn <= seen) return;
    changes.disconnect();
    clearTimeout(timer);
    const box = target && target.getBoundingClientRect();
    const spot = box && { x: box.x + box.width / 2, y: box.y + box.height / 2, roll: target.id === "act" };
    resolve(over ? null : { turn, spot, seats: document.querySelector(".seats")?.textContent ?? "" });
  }
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  look(false);
})"""


def click(page, spot):
    page.mouse.click(spot["x"], spot["y"])


def play_out(pages, act=click, most=None, until=None):
    """Each page acts on its own turns until the result, or seats that read like `until`, or until every page
    shows the outcome of `most` decisions.

    A page may hear of a turn, or of the end of a pause, after the others, so each is looked at in turn.
    """
    seen = decided = made = 0
    moved = time.monotonic()
    while made != most or seen <= decided:
        turns = []
        for page in pages:
            sight = page.evaluate(NEXT_TURN, [seen, decided, GLANCE_MS])
            if sight is None or (until and re.search(until, sight["seats"])):
                return
            if sight.get("spot") and made != most:
                act(page, sight["spot"])
                turns, decided, made = [sight["turn"]], sight["turn"], made + 1
                moved = time.monotonic()
                break
            turns.append(sight["turn"])
        if min(turns) > seen:
            seen, moved = min(turns), time.monotonic()
        if time.monotonic() - moved > PATIENCE_MS / 1000:
            raise AssertionError(
                f"Stuck at: {[page.evaluate('() => document.body.innerText') for page in pages]}"
            )


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def heading(page, name):
    return page.get_by_role("heading", name=name)


def spoken(page):
    """The live region that a screen reader hears while no dialog is open."""
    return page.locator(".announcer:not(dialog *)")


def ranks(page):
    expect(page.locator(".ranks")).to_be_visible()
    return page.locator(".ranks li").evaluate_all(
        "rows => rows.map(row => [Number(row.dataset.rank), row.querySelector('.name').textContent])"
    )


def invite_link(page):
    field = page.get_by_label("Invite link", exact=True)
    expect(field).not_to_have_value("")
    return field.input_value()


def take_seat(page, server, code):
    page.goto(f"{server.url}/#/join/{code}")
    button(page, "Take a seat").click()
    expect(page.locator(".table, .invite")).to_be_visible()


def token_of(page):
    return json.loads(page.evaluate("localStorage.getItem('dicehall.token')"))["value"]


def sign_in(page, rival):
    """From its next load, the page is another device of this player's."""
    kept = json.dumps({"version": 1, "value": rival.welcome["token"]})
    page.add_init_script(f"localStorage.setItem('dicehall.token', {json.dumps(kept)})")


class Rival:
    """A player on a bare socket. The harness's `Player` needs an event loop, and Playwright has taken it."""

    def __init__(self, server, **hello):
        self.socket = connect(server.ws_url, proxy=None, max_queue=None, legacy=True)
        self.heard = []
        self.state = None
        self.welcome = self.ask("hello", "welcome", protocol=1, **hello)
        if self.welcome["match"]:
            self.until("snapshot")

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE_MS / 1000))
        self.heard.append(message)
        if message["type"] == "snapshot":
            self.match, self.seat, self.code = message["match"], message["seat"], message["code"]
            self.state = dict(message["state"])
        elif message["type"] == "update":
            self.state |= message["patch"]
        return message

    def until(self, kind):
        while (message := self.receive())["type"] != kind:
            assert message["type"] != "error", message
        return message

    def ask(self, kind, answer, **fields):
        self.send(kind, **fields)
        return self.until(answer)

    def wait(self, condition):
        while not condition(self.state):
            self.receive()

    def host(self, game, players=2, turn_seconds=0, **options):
        self.ask("create", "snapshot", game=game, players=players, options=options, turn_seconds=turn_seconds)
        return self.code

    def decide(self):
        """Makes the open decision, and waits for its outcome."""
        turn = self.state["turn"]
        if turn["action"] == "roll":
            self.send("roll", turn=turn["id"])
        else:
            self.send("move", turn=turn["id"], token=turn["tokens"][0])
        self.wait(lambda state: not state["turn"] or state["turn"]["id"] > turn["id"])

    def play_turn(self):
        """Waits for this seat's turn and plays all of it."""
        self.wait(lambda state: state["ranks"] or (state["turn"] and state["turn"]["seat"] == self.seat))
        while self.state["turn"] and self.state["turn"]["seat"] == self.seat:
            self.decide()
