"""A room on a TV that has only a remote, and a phone that is just a die beside it."""

import re

from playwright.sync_api import expect

from dicehall_server.seating.codes import ALPHABET
from tests.browser.chromium import PHONE, axe_violations
from tests.browser.people import SPRINT_BOARD, button, sign_in
from tests.harness import Server

TV = {"viewport": {"width": 1280, "height": 720}}
KEYS_IN_A_ROW = 7

OFF_SCREEN = """() => [...document.querySelectorAll(".board-face, .yard-name, .tv-score li, .tv-qr")]
  .filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  }).map((part) => part.className)"""


def type_with_remote(tv, code):
    expect(button(tv, ALPHABET[0])).to_be_focused()
    row = column = 0
    for letter in code:
        to_row, to_column = divmod(ALPHABET.index(letter), KEYS_IN_A_ROW)
        down, right = to_row - row, to_column - column
        for key, count in {"Down": down, "Up": -down, "Right": right, "Left": -right}.items():
            for _ in range(count):
                tv.keyboard.press(f"Arrow{key}")
        tv.keyboard.press("Enter")
        row, column = to_row, to_column


def test_a_tv_follows_an_evening_and_a_phone_is_just_a_die(page_dir, visit, rival):
    with Server("--page", str(page_dir), "--bot-delay", "0") as server:
        host = rival(server, name="Asha")
        host.ask(
            "create", "snapshot", game="snakes", players=2, options=SPRINT_BOARD, turn_seconds=0, lobby=True
        )
        # The host's own browser, which must not be taken to the host's seat.
        tv = visit(**TV)
        sign_in(tv, host)
        tv.goto(f"{server.url}/tv")
        expect(tv.locator(".tv-keys")).to_have_text(ALPHABET)
        type_with_remote(tv, "A9A9A9")
        expect(tv.get_by_text("No room has this code")).to_be_visible()
        assert axe_violations(tv) == []
        type_with_remote(tv, host.code)
        expect(tv.locator(".tv-call")).to_contain_text("One seat is free")
        expect(tv.get_by_role("img", name="QR")).to_be_visible()

        host.ask("add_seat", "update", name="Ben")
        host.ask("fill", "update")
        expect(tv.locator(".headline")).to_have_text("Asha's turn")
        phone = visit(**PHONE)
        sign_in(phone, host)
        phone.goto(server.url)
        button(phone, "Menu").click()
        button(phone, "Play with a TV").click()
        button(phone, "Show just the die").click()
        expect(phone.locator(".board")).to_have_count(0)
        assert axe_violations(phone) == []
        phone.locator(".big-die .die").tap()
        host.wait(lambda state: state["positions"][0])
        expect(tv.locator(".tv-die .die")).to_have_attribute(
            "data-face", str(host.state["positions"][0] - 93)
        )

        server.kill()
        server.start()
        host = rival(server, token=host.welcome["token"])
        while host.state["turn"]:
            host.decide()
        winner = ["Asha", "Ben"][host.state["ranks"].index(1)]
        expect(tv.locator(".headline")).to_have_text(f"{winner} won")
        expect(tv.locator(".tv-score li").first).to_have_text(re.compile(f"{winner}Winner.* 1$"))

        host.ask("reopen", "snapshot", code=host.code)
        host.send("set_rules", game="ludo", players=6)
        expect(tv.locator(".tv-call")).to_contain_text("4 seats are free")
        host.send("fill")
        expect(tv.locator(".yard-name")).to_have_count(6)
        expect(tv.locator(".tv-score li", has_text=winner)).to_have_text(re.compile(" 1$"))
        assert (tv.evaluate(OFF_SCREEN), axe_violations(tv)) == ([], [])
        button(phone, "Show the board").click()
        expect(phone.locator(".yard")).to_have_count(6)
