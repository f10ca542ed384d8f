import pytest

from dicehall_engine import Refusal, facts, view
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup, apply, open_table

ANN, BEN, CAT = (Seat(name, name) for name in "abc")
BOT = Seat("bot", "bot", bot=True)
WINS_ON_ONE = {"board": "custom", "jumps": [[1, 100]]}


def table_of(*seats, players=None, options=None, hold=False, **setup):
    setup = Setup("snakes", players or len(seats), options or {}, **{"turn_seconds": 15} | setup)
    return open_table(setup, seats, 0, hold=hold)[0]


def after(table, *happenings, now=1000):
    for fact in happenings:
        table, _ = apply(table, fact, now)
    return table


def test_the_clock_starts_with_the_last_seat_and_again_for_each_decision():
    waiting = table_of(ANN, players=2)
    assert waiting.deadline is None
    playing = after(waiting, facts.Sit((BEN,)))
    assert playing.deadline == 16_000
    assert after(playing, facts.Roll(2), now=5000).deadline == 20_000


def test_no_clock_runs_for_a_bot_a_held_first_turn_or_a_table_without_a_timer():
    assert after(table_of(ANN, BOT), facts.Roll(2)).deadline is None
    assert table_of(ANN, BEN, turn_seconds=0).deadline is None
    held = table_of(ANN, BEN, hold=True)
    assert held.deadline is None
    assert after(held, facts.StartClock()).deadline == after(held, facts.Roll(2)).deadline == 16_000


def test_what_others_do_gives_the_player_on_turn_no_more_time():
    table = table_of(ANN, BEN, CAT)
    assert after(table, facts.Leave(1), facts.SetAuto(2, True), now=9000).deadline == table.deadline


def test_a_timeout_starts_auto_play_and_the_players_own_roll_ends_it():
    away = after(table_of(ANN, BEN), facts.Roll(2, by=facts.TIMEOUT), facts.Roll(2))
    assert (away.unattended, away.deadline) == (True, None)
    assert after(away, facts.Roll(2, by=facts.AUTO)).seating.seats[0].auto
    assert not after(away, facts.Roll(2)).seating.seats[0].auto


def test_a_pause_stops_play_and_ends_when_the_last_person_leaves():
    paused = after(table_of(ANN, BOT), facts.SetPaused(True))
    with pytest.raises(Refusal, match="paused"):
        after(paused, facts.Roll(2))
    assert after(paused, facts.SetPaused(False), now=60_000).deadline == 75_000
    assert not after(paused, facts.Leave(0)).seating.paused


def test_whoever_enters_an_emptied_room_is_its_host():
    emptied = after(table_of(ANN, BEN, players=3), facts.Leave(0), facts.Leave(1))
    assert emptied.seating.host is None
    assert after(emptied, facts.Sit((CAT,))).seating.host == 0


@pytest.mark.parametrize(("round", "first"), [(1, 0), (2, 1), (3, 2), (4, 0)])
def test_each_round_starts_with_the_next_seat(round, first):
    assert table_of(ANN, BEN, CAT, round=round).position.seat == first


def test_the_seed_is_shown_only_once_the_match_is_over():
    table = table_of(ANN, BEN, options=WINS_ON_ONE, seed="5eed")
    assert view.state(table)["seed"] is None
    for ending in (facts.Roll(1), facts.Close()):
        assert view.patch(table, after(table, ending))["seed"] == "5eed"


def test_leaving_takes_back_a_wish_for_a_rematch():
    asked = after(table_of(ANN, BEN, options=WINS_ON_ONE), facts.Roll(1), facts.AskRematch(1))
    assert (asked.seating.rematch, asked.seating.rematch_asked_at) == ((1,), 1000)
    withdrawn = after(asked, facts.Leave(1)).seating
    assert (withdrawn.rematch, withdrawn.rematch_asked_at) == ((), None)


def test_a_decision_says_who_made_it_unless_a_person_did():
    def rolled(seat, by):
        _, events = apply(table_of(seat, BEN), facts.Roll(2, by=by), 0)
        return next(event for event in events if event["type"] == "rolled")

    assert rolled(ANN, facts.PLAYER) == {"type": "rolled", "seat": 0, "die": 2, "nonce": ""}
    assert [rolled(ANN, by)["by"] for by in (facts.TIMEOUT, facts.AUTO)] == ["timeout", "auto"]
    assert [rolled(BOT, by)["by"] for by in (facts.PLAYER, facts.AUTO)] == ["bot", "bot"]
