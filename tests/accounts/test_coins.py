"""Coins come from checking in, go on cosmetics, and survive races and crashes."""

import re
import signal
from functools import partial
from pathlib import Path

import httpx
import pytest

from dicehall_server.accounts import shop
from dicehall_server.accounts.coins import check_in, check_in_standing
from dicehall_server.accounts.profiles import Profile
from dicehall_server.runtime.clock import DAY
from tests.accounts.callers import Caller, at_once, refusal
from tests.accounts.crashing import crash_when_told
from tests.harness import Server

MIDNIGHT = 20_000 * DAY
NEWCOMER = Profile("0" * 16, "Asha", (), MIDNIGHT, MIDNIGHT)
RUBY = {"item": "die-ruby"}


def test_a_streak_grows_each_day_up_to_a_week():
    profile, credits = NEWCOMER, []
    for day in range(9):
        before, profile = profile, check_in(profile, MIDNIGHT + day * DAY)
        credits.append(profile.coins - before.coins)
    assert credits == [20, 25, 30, 35, 40, 45, 50, 50, 50]
    assert profile.streak == 9


def test_the_day_turns_at_midnight_utc():
    profile = check_in(NEWCOMER, MIDNIGHT)
    assert check_in(profile, MIDNIGHT + DAY - 1) is profile
    assert check_in(profile, MIDNIGHT + DAY).coins == 45


def test_a_missed_day_ends_the_streak_but_takes_no_coins():
    profile = check_in(check_in(NEWCOMER, MIDNIGHT), MIDNIGHT + DAY)
    assert check_in_standing(profile, MIDNIGHT + 3 * DAY - 1).streak == 2
    assert check_in_standing(profile, MIDNIGHT + 3 * DAY).streak == 0
    later = check_in(profile, MIDNIGHT + 3 * DAY)
    assert (later.coins, later.streak) == (65, 1)


def test_a_process_whose_clock_is_behind_credits_nothing_more():
    profile = check_in(NEWCOMER, MIDNIGHT)
    assert check_in(profile, MIDNIGHT - 1) is profile


def test_the_page_draws_exactly_what_the_shop_has():
    source = (Path(__file__).parents[2] / "clients/web/src/boards/cosmetics.tsx").read_text()
    for kind, free in shop.FREE.items():
        first, *others = re.findall(r'"(\w+)"', re.search(rf"  {kind}: \[(.+?)\]", source, re.S)[1])
        assert first == free
        assert set(others) == {item.style for item in shop.ITEMS.values() if item.kind == kind}
        assert len(others) >= 4


def test_the_first_check_in_buys_the_cheapest_item(guest):
    cheapest = min(Caller(*guest.servers).ok("GET", "shop")["items"], key=lambda item: item["price"])
    coins = guest.ok("POST", "me/check-in")["coins"]
    after = guest.ok("POST", "me/purchases", {"item": cheapest["id"]})
    assert (after["coins"], after["owned"]) == (coins - cheapest["price"], [cheapest["id"]])
    assert after["look"][cheapest["kind"]] == cheapest["style"]


@pytest.mark.parametrize(
    ("body", "refused", "words"),
    [
        ({"item": "die-gold"}, (409, "not_enough_coins"), "200 coins, and you have 20"),
        ({"item": "die-loaded"}, (404, "not_found"), "item"),
        ({"item": 7}, (400, "bad_message"), "item"),
        ({}, (400, "bad_message"), "item"),
    ],
)
def test_a_refused_purchase_changes_nothing(guest, body, refused, words):
    guest.ok("POST", "me/check-in")
    before = guest.me()
    response = guest.call("POST", "me/purchases", body)
    assert refusal(response) == refused
    assert words in response.json()["message"]
    assert guest.me() == before


def test_twenty_check_ins_and_purchases_at_once_credit_once_and_charge_once(guest):
    check, buy = partial(guest.call, "POST", "me/check-in"), partial(guest.call, "POST", "me/purchases", RUBY)
    answers = at_once([check, check, buy, buy] * 10)
    for answer in answers:
        if answer.is_success:
            assert (answer.json()["coins"], answer.json()["owned"]) in [(20, []), (0, ["die-ruby"])]
        else:
            assert refusal(answer) == (409, "not_enough_coins")
    after = buy().json()
    assert (after["coins"], after["owned"], after["check_in"]["streak"]) == (0, ["die-ruby"], 1)


def test_the_same_coins_cannot_buy_two_things_at_once(guest):
    guest.ok("POST", "me/check-in")
    items = ["die-ruby", "die-ruby", "token-gem", "token-gem"] * 5
    answers = at_once([partial(guest.call, "POST", "me/purchases", {"item": item}) for item in items])
    after = guest.me()
    assert (after["coins"], len(after["owned"])) == (0, 1)
    assert [answer.status_code for answer in answers] == [200 if i in after["owned"] else 409 for i in items]


def test_a_crash_in_a_purchase_neither_loses_coins_nor_gives_the_item_free(store_address):
    with Server(store=store_address, alteration=crash_when_told) as server:
        guest = Caller.guest(server)
        guest.ok("POST", "me/check-in")
        for moment, outcome in [("before", (20, [], "ivory")), ("after", (0, ["die-ruby"], "ruby"))]:
            (server.folder / "crash").write_text(moment)
            with pytest.raises(httpx.TransportError):
                guest.call("POST", "me/purchases", RUBY)
            assert server.process.wait() == -signal.SIGKILL
            server.start()
            found = guest.me()
            assert (found["coins"], found["owned"], found["look"]["die"]) == outcome
        assert guest.ok("POST", "me/purchases", RUBY)["coins"] == 0
