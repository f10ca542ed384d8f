"""Plays each game online, and then with the server stopped, in Firefox and WebKit."""

import argparse
import shutil
import sys

from tests.browser.people import SPRINT, play_out
from tests.browser.webdriver import PROGRAMS, Browser, BrowserError
from tests.harness import Server

# The short match is animated. The long one is not, which saves minutes.
MATCHES = [("snakes", SPRINT, "normal"), ("ludo", "tokens=2&start_out=true", "instant")]
SET_SPEED = "(value) => localStorage.setItem('dicehall.speed', JSON.stringify({ version: 1, value }))"
END_SERIES = "//dialog//button[contains(@class, 'danger')]"
RANKS = "() => [...document.querySelectorAll('.ranks .name')].map((name) => name.textContent)"


def play(browser, url, speed, buttons):
    """Gives the players, in the order that they finished."""
    browser.evaluate(SET_SPEED, speed)
    browser.load(url)
    for name in buttons:
        browser.press(name)
    # A match on this device asks before it ends the last one's series.
    browser.find(f"//*[contains(@class, 'controls')] | {END_SERIES}")
    if browser.evaluate("() => document.querySelector('dialog .danger') !== null"):
        browser.enter(END_SERIES)
    play_out([browser], Browser.click)
    names = browser.evaluate(RANKS)
    if len(names) != 2:
        raise BrowserError(f"The result ranks {names}, and not two players.")
    return ", ".join(names)


def try_browser(name, page):
    with Server("--page", page, "--bot-delay", 0) as server, Browser(name) as browser:
        print(f"{name} {browser.version}", flush=True)
        browser.load(server.url)
        for game, rules, speed in MATCHES:
            url = f"{server.url}/#/host/{game}?{rules}"
            result = play(browser, url, speed, ["Create room", "Start with bots"])
            browser.find("//button[contains(@class, 'verdict')][contains(., 'Fair dice')]")
            print(f"  {game} online, fair dice: {result}", flush=True)

        browser.evaluate("() => navigator.serviceWorker.ready.then(() => null)")
        server.stop()
        for game, rules, speed in MATCHES:
            result = play(browser, f"{server.url}/#/offline/{game}?{rules}", speed, ["Start the match"])
            print(f"  {game} with the server stopped: {result}", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="scripts/other-browsers", description=__doc__)
    parser.add_argument("--page", required=True, help=argparse.SUPPRESS)
    parser.add_argument("browser", nargs="?", choices=PROGRAMS, help="only this one")
    given = parser.parse_args()
    failures = []
    for name in [given.browser] if given.browser else PROGRAMS:
        if not shutil.which(PROGRAMS[name]):
            failures.append(f"{name}: {PROGRAMS[name]} is not on PATH. docs/page.md says how to install it.")
            continue
        try:
            try_browser(name, given.page)
        except BrowserError as error:
            failures.append(f"{name}: {error}")
    sys.exit("\n".join(failures) or 0)


if __name__ == "__main__":
    main()
