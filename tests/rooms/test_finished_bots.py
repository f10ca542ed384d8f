"""A bot that has its place keeps it, whoever comes late."""

import pytest

from dicehall_engine import Refusal, arranging, facts, game_named, view
from dicehall_engine.gathering import Gathering
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup, apply, open_table
from dicehall_server.matches.state import MatchState
from dicehall_server.seating import lobby
from dicehall_server.wire import requests
from tests.server.tables import QUICK

ASHA, BEN, KID = Seat("asha", "Asha"), Seat("ben", "Ben"), Seat("kid", "Kid", owner="ben")


def won_by_a_bot(keeps):
    """The bot in seat 0 has won, and Asha plays on against another."""
    setup = Setup("snakes", 3, game_named("snakes").settle(3, QUICK | {"play_on": True}, True))
    seats = (Seat("winner", "Winner", bot=True, keeps=keeps), ASHA, Seat("loser", "Loser", bot=True))
    table, _ = open_table(setup, seats, 0, host=1, gathering=Gathering())
    for die in (6, 1, 1, 1):
        table, _ = apply(table, facts.Roll(die), 0)
    assert view.state(table)["room"]["finished_bots"] == [0]
    return table


def test_its_seat_cannot_be_taken_even_by_the_player_it_was_kept_for():
    table = won_by_a_bot(keeps=BEN)
    arranging.check_available(table.seating, 2, BEN.id)
    assert arranging.kept_for(table.seating, BEN.id) is None
    with pytest.raises(Refusal, match="has finished"):
        arranging.check_available(table.seating, 0, BEN.id)
    with pytest.raises(Refusal, match="has finished"):
        lobby.judge(ASHA.id, requests.AddSeat("Nani", 0), None, MatchState(table=table))


def test_nor_does_it_go_back_to_someone_who_shared_a_latecomers_device():
    table, _ = apply(won_by_a_bot(keeps=KID), facts.Take(2, BEN), 0)
    assert [seat.id for seat in table.seating.seats] == ["winner", "asha", "ben"]
