"""Playing at the page's table as a person would, only faster, and setting up what a browser has stored."""

import json
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.chromium import PATIENCE_MS
from tests.browser.people import SPRINT, button
from tests.wasm.engines import Transcript

PLAY = """([most, patience]) => new Promise((resolve, reject) => {
  let made = 0, answered, timer;
  const changes = new MutationObserver(look);
  const end = (settle) => { changes.disconnect(); clearTimeout(timer); settle(); };
  function look() {
    clearTimeout(timer);
    timer = setTimeout(() => end(() => reject(new Error(`Stuck at: ${document.body.innerText}`))), patience);
    if (document.querySelector("dialog .ranks")) return end(resolve);
    const turn = document.querySelector(".table[data-status=playing] .controls")?.dataset.turn;
    const button = document.querySelector(".board button, #act[aria-disabled=false]");
    if (!turn || turn === answered || !button) return;
    if (made++ === most) return end(resolve);
    answered = turn;
    button.click();
  }
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  look();
})"""


def play(page, decisions=None):
    """Roll and move until the result shows, or until this device is to decide again after `decisions`."""
    page.evaluate(PLAY, [decisions, PATIENCE_MS])


def store(page, name, value, version=1):
    text = json.dumps({"version": version, "value": value})
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"dicehall.{name}", text])


def stored(page, name):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", f"dicehall.{name}"))["value"]


def expect_decisions(page, decisions):
    """A decision is saved when the engine has answered, which is after its buttons have gone."""
    saved = "wanted => JSON.parse(localStorage['dicehall.offline.match']).value.decisions === wanted"
    page.wait_for_function(saved, arg=decisions, polling=20)


def hurry(context):
    """Computers answer at once, as they do for a player who chose the speed Instant."""
    context.add_init_script(
        """try { localStorage.setItem("dicehall.speed", '{"version":1,"value":"instant"}') } catch {}"""
    )


def go(page, path):
    page.evaluate("path => { location.hash = path }", path)


def start_offline(page, game, query="", seats=()):
    """`seats` picks "Person" or a computer for the first seats."""
    go(page, f"/offline/{game}?{query}")
    # The form completes its address, and until then the one on screen may be another game's.
    page.wait_for_url(re.compile(rf"#/offline/{game}\?players="))
    for number, kind in enumerate(seats, start=1):
        page.get_by_label(f"Who plays seat {number}").select_option(label=kind)
    page.get_by_role("button", name="Start the match").click()
    replace = button(page, "Start the new one")
    expect(page.locator(".table").or_(replace)).to_be_visible()
    if replace.is_visible():
        replace.click()
    expect(page.locator(".table")).to_be_visible()


def wait_for_offline_copy(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")


def saved_match(game, options, levels, seed):
    """A finished match in the stored format. Seat 0 played at its level, but is saved as a person."""
    transcript = Transcript()
    state = transcript.play_match(game, options, levels, seed)["state"]
    names = ("Asha", "Bot 2", "Bot 3", "Bot 4", "Bot 5", "Bot 6")
    return {
        "match": f"local-{game}",
        "game": game,
        "players": len(levels),
        "options": state["options"],
        "round": state["round"],
        "seats": [
            {"id": str(seat), "name": names[seat], "bot": seat > 0, "level": level if seat else None}
            for seat, level in enumerate(levels)
        ],
        "decisions": "".join(
            given["decisions"] for method, given in transcript.questions if method == "play"
        ),
        "ranks": state["ranks"],
        "at": 1_800_000_000_000,
    }


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving_files(folder):
    """A web server with no Dicehall behind it. Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def host_against_a_bot(page, url):
    """Start a private match with no timer, which takes three rolls or more. Gives its id."""
    page.goto(f"{url}/#/host/snakes?{SPRINT}")
    page.get_by_role("radio", name="None").check()
    button(page, "Create room").click()
    button(page, "Start with bots").click()
    expect(page.locator(".table")).to_be_visible()
    return page.url.rsplit("/", 1)[1]
