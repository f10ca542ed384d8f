import random

import pytest

from dicehall_engine import facts, game_named, view
from dicehall_engine.gathering import Gathering
from dicehall_engine.seating import Seat
from dicehall_engine.table import Setup, apply, open_table


def play_until(table, event_type, dice):
    while True:
        table, events = apply(table, facts.Roll(dice.randint(1, 6)), 0)
        if any(event["type"] == event_type for event in events):
            return table


@pytest.mark.parametrize(("leaves", "wins"), [("before", 0), ("after", 1)])
def test_a_win_counts_unless_the_seat_was_left_before_it_came_first(leaves, wins):
    setup = Setup("snakes", 3, game_named("snakes").settle(3, {"play_on": True}, True))
    start, _ = open_table(setup, tuple(Seat(name, name) for name in "abc"), 0, gathering=Gathering())
    table = play_until(start, "placed", random.Random(1))
    (first,) = table.position.finished
    if leaves == "before":
        table = play_until(apply(start, facts.Leave(first), 0)[0], "placed", random.Random(1))
    else:
        table, _ = apply(table, facts.Leave(first), 0)
    table = play_until(table, "placed", random.Random(2))
    assert table.position.ranks[first] == 1
    assert [tally.wins for tally in table.seating.gathering.score] == [wins * (n == first) for n in range(3)]
    left_afterwards, _ = apply(table, facts.Leave((first + 1) % 3), 0)
    assert view.state(left_afterwards).get("forfeited") == (None if wins else (first,))
    assert view.patch(start, table).get("forfeited") == (None if wins else (first,))
