"""Six-handed Ludo online, on a small phone."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, axe_violations
from tests.browser.people import ranks, sign_in


def play_until(player, condition):
    """Gives False if the match ended first."""
    while True:
        player.wait(lambda state: state["ranks"] or (state["turn"] and state["turn"]["seat"] == 0))
        if player.state["ranks"] or condition(player.state["turn"]):
            return not player.state["ranks"]
        player.decide()


def facing_a_choice(hall, rival):
    """A player with a choice between their own tokens. The dice give none in a few matches."""
    rules = {"tokens": 2, "start_out": True, "teams": True, "team_size": 3, "partner_rolls": True}
    while True:
        player = rival(hall, name="Asha")
        player.host("ludo", players=6, **rules)
        player.send("fill")
        if play_until(player, lambda turn: turn["action"] == "move" and not turn.get("for_seat")):
            return player


def test_six_play_in_threes_by_touch_and_the_dice_are_proved(hall, visit, rival):
    player = facing_a_choice(hall, rival)
    turn = player.state["turn"]
    move = turn["moves"][-1]
    page = visit(**PHONE | {"viewport": {"width": 360, "height": 640}})
    sign_in(page, player)
    page.goto(hall.url)
    token = page.locator(f".piece.movable[data-token='{move['token']}'] button")
    expect(token).to_be_visible()
    assert axe_violations(page) == []
    token.tap()
    player.wait(lambda state: state["turn"]["id"] > turn["id"])
    assert player.state["positions"][0][move["token"]] == move["to"]

    table = page.url
    page.goto(f"{hall.url}/healthz")
    play_until(player, lambda _: False)
    page.goto(table)
    assert [rank for rank, _ in ranks(page)] == [1, 1, 1, 4, 4, 4]
    expect(page.locator("button.verdict")).to_contain_text("match the seal that this device was shown")
    page.goto(f"{hall.url}/#/history")
    expect(page.locator(".past")).to_contain_text("Ludo")
    assert page.locator(".past").inner_text().count("Bot") == 5
