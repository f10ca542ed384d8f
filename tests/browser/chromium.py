"""The system's Chromium, as the browser tests and the screenshot script drive it."""

import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
AXE = ROOT / "clients/web/node_modules/axe-core/axe.min.js"
PATIENCE_MS = 30_000

PLAIN_HOST = "dicehall.test"
"""Leads to loopback but, unlike localhost, is not a secure origin: what a phone on the Wi-Fi sees."""

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


NO_PRELOAD = "if (navigator.serviceWorker) navigator.serviceWorker.register = () => new Promise(() => {})"
"""A page that is refused a service worker loads every screen and the engine at once. This one just waits."""

SILENT = """try { localStorage["dicehall.sound"] ??= '{"version": 1, "value": false}' } catch {}"""
"""Sound keeps a thread busy in each page, so only phones play it."""


def launch_options(whole=False):
    """The headless shell takes a quarter less CPU than the `whole` browser, but shows no notifications."""
    names = ("chromium", "chromium-browser", "google-chrome")
    names = names if whole else ("chromium-headless-shell", *names)
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"The browser tests need one of {names} on PATH"
    arguments = [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    # Left on, these start two more processes for every visitor and double the cost of opening one.
    unused = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
    # The flag replaces Playwright's own list, of which these matter here.
    arguments.append(f"--disable-features={unused},HttpsUpgrades,PaintHolding,Translate,MediaRouter")
    return {"executable_path": path, "args": arguments}


class Visitors:
    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []

    def open(self, url=None, **options):
        defaults = {
            "viewport": {"width": 900, "height": 640},
            "locale": "en-GB",
            "reduced_motion": "reduce",
            "service_workers": "block",
        }
        context = self.browser.new_context(**defaults | options)
        self.contexts.append(context)
        if "service_workers" not in options:
            context.add_init_script(NO_PRELOAD)
        if "has_touch" not in options:
            context.add_init_script(SILENT)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda thrown: self.errors.append(thrown.error.stack or thrown.error.message))
        context.on("console", self._note_blocked)
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def close(self):
        for context in self.contexts:
            context.close()


def axe_violations(page, only=None):
    """What axe-core finds on the screen as it stands, one line for each element. Assert that it is `[]`."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
    options = {"resultTypes": ["violations"], "preload": False} | ({"runOnly": only} if only else {})
    found = page.evaluate("options => axe.run(options).then(run => run.violations)", options)
    return [
        f"{violation['id']}: {node['html'][:120]}: {node['failureSummary']}"
        for violation in found
        for node in violation["nodes"]
    ]
