"""Finished matches reach each player's totals and history, once."""

import pytest

from dicehall_engine import Refusal
from dicehall_server.accounts.document_histories import MOST_RESULTS, History
from dicehall_server.accounts.history import Result, Totals
from tests.accounts.callers import SPRINT, Caller, refusal
from tests.harness import play_out, until


def result(number):
    return Result(f"m{number}", "ludo", 1000 + number, number % 2, ("Asha", "Ben"), (1, 2))


def history_of(count):
    history = History()
    for number in range(count):
        history = history.with_result(result(number), linked=False)
    return history


def test_a_result_counts_once_even_after_it_has_dropped_off_the_end():
    history = history_of(MOST_RESULTS + 10)
    assert (len(history.results), history.totals) == (MOST_RESULTS, {"ludo": Totals(110, 55)})
    for number in (0, 9, 10, 109):
        assert history.with_result(result(number), linked=False) is history


def test_pages_run_from_the_newest_and_do_not_shift_when_a_match_ends():
    history = history_of(45)
    first, after = history.page("")
    history = history.with_result(result(45), linked=False)
    second, after = history.page(after)
    third, after = history.page(after)
    assert [each.match for each in first + second + third] == [f"m{n}" for n in reversed(range(45))]
    assert (len(first), after) == (20, None)
    assert history_of(20).page("")[1] is None
    with pytest.raises(Refusal, match="after"):
        history.page("nonsense")


async def test_a_match_is_recorded_for_both_players_and_moves_no_coins(servers, connect):
    callers = [Caller.guest(*servers), Caller.guest(*servers)]
    callers[0].ok("POST", "me/check-in")
    host = await connect(servers[0], token=callers[0].token)
    rival = await connect(servers[-1], token=callers[1].token)
    await host.ask("snapshot", "create", game="snakes", players=2, options=SPRINT)
    await rival.ask("snapshot", "join", code=host.code)
    await host.until(lambda: host.turn)
    await play_out(host, rival)

    for seat, caller in enumerate(callers):
        (found,) = await until(lambda caller=caller: caller.ok("GET", "me/history")["matches"])
        won = host.state["ranks"][seat] == 1
        assert (found["match"], found["seat"], found["won"], found["kept"]) == (host.match, seat, won, True)
        assert found["names"] == [each["name"] for each in host.state["seats"]]
        assert caller.me()["games"] == {"snakes": {"played": 1, "won": won}, "ludo": {"played": 0, "won": 0}}
        assert caller.ok("GET", "me/export")["history"] == [found]
    assert [caller.me()["coins"] for caller in callers] == [20, 0]
    assert refusal(callers[0].call("GET", "me/history?after=nonsense")) == (400, "bad_message")


async def test_a_match_that_was_left_is_played_and_never_won(guest, connect):
    player = await connect(guest.servers[0], token=guest.token)
    await player.ask("snapshot", "create", game="snakes", players=2, options=SPRINT)
    await player.ask("update", "fill")
    await player.ask("left", "leave")
    (found,) = await until(lambda: guest.ok("GET", "me/history")["matches"])
    assert (found["left"], found["won"], found["bots"]) == (True, False, [1])
    assert guest.me()["games"]["snakes"] == {"played": 1, "won": 0}
