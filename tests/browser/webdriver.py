"""Firefox and WebKit, by as much of the W3C WebDriver protocol as a match needs.

Playwright drives only its own patched builds of them, and these are the system's.
"""

import shutil
from itertools import cycle

import httpx

from tests.browser.chromium import PATIENCE_MS
from tests.harness.processes import Process

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
PROGRAMS = {"firefox": "geckodriver", "webkit": "WebKitWebDriver"}
AWAIT = """const done = arguments[1];
Promise.resolve(arguments[0]).then({})
  .then((value) => done({{value}}), (error) => done({{error: `${{error}}`}}));"""


class BrowserError(Exception):
    pass


class Browser(Process):
    """`with` starts the driver and opens one window."""

    def __init__(self, name):
        super().__init__()
        self.name = name
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False, timeout=120)
        self.session = ""
        self.aside = cycle([-15, 15])

    def command(self):
        return [PROGRAMS[self.name], f"--port={self.port}"]

    def answers(self):
        try:
            return self.http.get("/status").is_success
        except httpx.TransportError:
            return False

    def __enter__(self):
        wanted = {"timeouts": {"implicit": PATIENCE_MS, "script": 2 * PATIENCE_MS}}
        if self.name == "firefox":
            binary = shutil.which("firefox-esr") or shutil.which("firefox")
            wanted["moz:firefoxOptions"] = {"args": ["-headless"]} | ({"binary": binary} if binary else {})
        self.start()
        try:
            opened = self.call("/session", capabilities={"alwaysMatch": wanted})
        except BaseException:
            super().__exit__()
            raise
        self.session = f"/session/{opened['sessionId']}"
        self.version = opened["capabilities"]["browserVersion"]
        return self

    def __exit__(self, *error):
        try:
            self.http.delete(self.session)
        finally:
            self.http.close()
            super().__exit__(*error)

    def call(self, path, **body):
        answer = self.http.post(self.session + path, json=body)
        value = answer.json()["value"]
        if not answer.is_success:
            raise BrowserError(f"{value['error']}: {value['message']} {body.get('value', '')}")
        return value

    def load(self, url):
        """Loads the page afresh, even if only the part after `#` differs."""
        self.call("/url", url="about:blank")
        self.call("/url", url=url)

    def evaluate(self, function, argument=None):
        """As Playwright's, so that `play_out` can play here."""
        outcome = self.call("/execute/async", script=AWAIT.format(function), args=[argument])
        if "error" in outcome:
            raise BrowserError(outcome["error"])
        return outcome.get("value")

    def find(self, xpath):
        return self.call("/element", using="xpath", value=xpath)[ELEMENT]

    def press(self, name):
        found = self.find(f"//button[normalize-space()='{name}'][not(@disabled)]")
        self.call(f"/element/{found}/click")

    def enter(self, xpath):
        """By keyboard, because a dialog ignores the pointer at first."""
        self.call(f"/element/{self.find(xpath)}/value", text="\ue007")

    def click(self, spot):
        # Two quick clicks on one point are a double click, and Roll ignores the second half of that.
        x = spot["x"] + (next(self.aside) if spot["roll"] else 0)
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(spot["y"]), "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
