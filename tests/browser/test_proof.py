"""The page's check of an online match's dice, against an honest server and against cheats."""

import json
import subprocess
import sys

from playwright.sync_api import expect

from dicehall_engine import dice
from tests.browser.chromium import PHONE, PLAIN_HOST, axe_violations
from tests.browser.offline_play import host_against_a_bot, play, stored
from tests.browser.people import button, link
from tests.harness import FreshServer

# Found on PYTHONPATH as the server starts: its third roll, and no other, comes out one pip off.
CHEAT = """
import itertools
from dicehall_engine import dice

honest, rolls = dice.die, itertools.count(1)
dice.die = lambda seed, chain: honest(seed, chain) % 6 + 1 if next(rolls) == 3 else honest(seed, chain)
"""


def counts(page):
    return [int(count) for count in page.locator(".proof-counts dd").all_inner_texts()]


def verdict(page):
    return page.locator("button.verdict")


def test_fair_dice_are_proved_after_a_reload_on_plain_http_and_the_replay_is_shared(visit, hall):
    page = visit(**PHONE)
    # Online play must not need the engine's runtime.
    page.context.route("**/*.wasm", lambda route: route.abort())
    match = host_against_a_bot(page, hall.url.replace("127.0.0.1", PLAIN_HOST))
    play(page, 1)
    stranger = visit(f"{hall.url}/#/replay/{match}")
    expect(stranger.get_by_text("This match is not over yet")).to_be_visible()
    page.reload()
    play(page)
    expect(verdict(page)).to_contain_text("match the seal that this device was shown")

    verdict(page).click()
    with page.expect_download() as download:
        button(page, "Download the record").click()
    record = json.loads(download.value.path().read_text())
    rolls = rolls_of(record)
    assert counts(page) == [len(rolls), sum(roll["seat"] == 0 for roll in rolls), 0]
    assert axe_violations(page) == []
    _, verify, _, *flags = page.locator("code", has_text="dicehall verify").inner_text().split()
    subprocess.run(
        [sys.executable, "-m", "dicehall_server", verify, download.value.path(), *flags], check=True
    )

    page.keyboard.press("Escape")
    page.context.unroute("**/*.wasm")
    link(page, "Replay and review").click()
    page.evaluate("() => { navigator.share = async ({ url }) => { window.shared = url } }")
    button(page, "Share this replay").click()
    assert page.evaluate("shared").endswith(f"/#/replay/{match}")
    stranger.reload()
    expect(stranger.locator(".chance-now li")).to_have_count(2)
    expect(verdict(stranger)).to_contain_text("This device has no notes on the match")


def test_a_server_that_cheats_on_one_roll_is_caught(visit, page_dir, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CHEAT)
    with FreshServer("--page", page_dir, "--bot-delay", 0, env={"PYTHONPATH": str(tmp_path)}) as cheat:
        page = visit()
        host_against_a_bot(page, cheat.url)
        play(page)
        alarm = page.get_by_role("alert").filter(has_text="These dice fail the check")
        expect(alarm).to_contain_text("Roll 3 was a")
        assert axe_violations(page) == []


def reroll(record, seed):
    """Make the record agree with itself again, as a careful cheat would."""
    chain = dice.commitment(seed)
    record["state"] |= {"seed": seed.hex(), "commitment": chain.hex()}
    for roll in rolls_of(record):
        chain = dice.advance(chain, roll["nonce"])
        roll["die"] = dice.die(seed, chain)


def rolls_of(record):
    return [event for event in record["events"] if event["type"] == "rolled"]


def swap_the_seed(record):
    reroll(record, bytes(32))


def steer_a_bots_roll(record):
    rolls_of(record)[1]["nonce"] = "ab"
    reroll(record, bytes.fromhex(record["state"]["seed"]))


def drop_the_last_roll(record):
    last = max(index for index, event in enumerate(record["events"]) if event["type"] == "rolled")
    del record["events"][last:]


def test_a_record_that_was_made_to_add_up_is_caught_by_the_devices_notes(visit, hall):
    page = visit()
    match = host_against_a_bot(page, hall.url)
    play(page)
    expect(verdict(page)).to_contain_text("Fair dice")
    honest = page.evaluate("url => fetch(url).then(answer => answer.text())", f"api/matches/{match}")
    for forge, complaint in [
        (swap_the_seed, "is not the one that it sealed"),
        (steer_a_bots_roll, "added a number of its own to roll 2"),
        (drop_the_last_roll, "are not the rolls in the server's record"),
    ]:
        record = json.loads(honest)
        forge(record)
        page.route(f"**/api/matches/{match}", lambda route, _, record=record: route.fulfill(json=record))
        page.keyboard.press("Escape")
        button(page, "Result").click()
        expect(page.locator("button.verdict.alarm")).to_contain_text(complaint)


def test_a_nonce_that_was_sent_in_time_and_ignored_is_counted(visit, hall):
    dropped = []

    def relay(socket):
        def send_on(text):
            message = json.loads(text)
            if message["type"] == "roll" and not dropped:
                dropped.append(message.pop("nonce"))
            upstream.send(json.dumps(message))

        upstream = socket.connect_to_server()
        socket.on_message(send_on)

    page = visit()
    page.route_web_socket("**/ws", relay)
    host_against_a_bot(page, hall.url)
    play(page)
    expect(verdict(page)).to_contain_text("1 number that you sent in time was never used")
    verdict(page).click()
    expect(page.locator(".proof-counts")).to_be_visible()
    assert counts(page)[1:] == [len(stored(page, "proof.nonces")[0]["sent"]) - 1, 1]


def test_a_second_tab_that_only_looks_on_raises_no_doubt(visit, hall):
    page = visit()
    host_against_a_bot(page, hall.url)
    idle = page.context.new_page()
    idle.goto(page.url)
    expect(idle.locator(".table")).to_be_visible()
    play(page)
    expect(verdict(page)).to_contain_text("Fair dice")
    verdict(page).click()
    expect(page.locator(".proof-counts")).to_be_visible()
    _, used, unused = counts(page)
    assert (used > 0, unused) == (True, 0)
