"""The page's bridge to the engine twice over: on CPython, and as built, on WebAssembly in Chromium."""

import json
import random
import runpy
from contextlib import contextmanager

from tests.browser.chromium import ROOT

BRIDGE = runpy.run_path(str(ROOT / "clients/web/src/offline/engine/python/bridge.py"))
NAMES = ("Asha", 'José "Pepe"', "ليلى", "मीरा 🎲", "Zoë", "李")

ASK_EACH = """async (questions) => {
  const answers = [];
  for (const [method, given] of JSON.parse(questions)) {
    const asked = performance.now();
    const { id, ...answer } = await new Promise((resolve, reject) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => reject(new Error(event.message));
      worker.postMessage({ id: 0, method, given });
    });
    answers.push([answer, performance.now() - asked]);
  }
  return JSON.stringify(answers);
}"""


class Transcript:
    """Questions put to CPython, with its answers."""

    def __init__(self):
        self.questions = []
        self.answers = []

    def ask(self, method, **given):
        self.questions.append((method, given))
        self.answers.append(json.loads(BRIDGE["call"](method, json.dumps(given))))
        return self.answers[-1].get("value")

    def open(self, game, options, levels, round=1, person=None):
        seats = [
            {"id": str(seat), "name": NAMES[seat], "bot": seat != person, "level": level}
            for seat, level in enumerate(levels)
        ]
        setup = {"game": game, "players": len(seats), "options": options, "round": round}
        return self.ask("open_match", handle=1, seats=seats, **setup)

    def play_match(self, game, options, levels, seed, person=None):
        """Play to the end, as the page does, and give the record."""
        dice = random.Random(seed)
        opened = self.open(game, options, levels, round=1 + seed % 4, person=person)
        state, events = dict(opened["state"]), list(opened["events"])
        while state["turn"]:
            if state["turn"]["action"] == "roll":
                decision = dice.choice("123456")
            else:
                seed = dice.getrandbits(32)
                while (token := self.ask("choose", handle=1, seed=seed)) is None:
                    pass
                decision = "abcd"[token]
            played = self.ask("play", handle=1, decisions=decision)
            state |= played["patch"]
            events += played["events"]
        return {"state": state, "events": events}


class Worker:
    def __init__(self, page):
        self.page = page

    def timed_answers(self, questions):
        """Each answer, with the milliseconds from asking to hearing it."""
        return json.loads(self.page.evaluate(ASK_EACH, json.dumps(questions)))

    def answers(self, questions):
        return [answer for answer, _ in self.timed_answers(questions)]


@contextmanager
def shipped_worker(browser, page_dir):
    def serve(route):
        path = route.request.url.removeprefix("http://localhost/")
        if path:
            route.fulfill(path=page_dir / path)
        else:
            route.fulfill(content_type="text/html", body="")

    (script,) = page_dir.glob("assets/engine-worker-*.js")
    with browser.new_context() as context:
        context.route("**", serve)
        page = context.new_page()
        page.goto("http://localhost/")
        page.evaluate("url => { window.worker = new Worker(url, {type: 'module'}) }", f"assets/{script.name}")
        yield Worker(page)
