"""A match whose time is up."""

import copy
import itertools

import pytest

from dicehall_engine import Refusal, facts
from dicehall_engine.proof import verify
from dicehall_engine.review import review
from dicehall_engine.table import Fixture, apply
from tests.engine.matches import record, seated

FIXTURE = Fixture("ACDEFH", 1, 1)
RULES = [("snakes", {}), ("snakes", {"six_again": True}), ("ludo", {"tokens": 2, "start_out": True})]


def played(table, *dice):
    for die in dice:
        table, events = apply(table, facts.Roll(die), 0)
    return table, events


def called(table):
    return apply(table, facts.CallTime(), 0)[0]


def test_those_who_have_had_a_turn_less_get_it_and_the_highest_square_wins():
    table, _ = played(seated("snakes", 3, {}, fixture=FIXTURE)[0], 3)
    table, _ = played(called(table), 5)
    assert table.seating.status == "playing"
    table, events = played(table, 3)
    assert table.seating.status == "finished"
    assert events[-1] == {"type": "time_up", "ranks": (2, 1, 2)}


def test_an_extra_roll_belongs_to_the_last_turn():
    table, _ = played(called(seated("snakes", 2, {"six_again": True}, fixture=FIXTURE)[0]), 5, 6)
    assert table.seating.status == "playing"


def test_time_is_called_once_and_only_in_a_tournament():
    for table in (seated("snakes", 2, {})[0], called(seated("snakes", 2, {}, fixture=FIXTURE)[0])):
        with pytest.raises(Refusal, match="called once"):
            called(table)


@pytest.mark.parametrize(("game", "options"), RULES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_has_had_as_many_turns_and_the_record_verifies(game, options, players):
    for seed in range(1, 25):
        match = record(game, players, options, seed, round=seed, time_at=seed)
        rollers = [event["seat"] for event in match["events"] if event["type"] == "rolled"]
        turns = [seat for seat, _ in itertools.groupby(rollers)]
        assert list(verify(match).ranks) == match["state"]["ranks"]
        if match["events"][-1]["type"] == "time_up":
            assert len({turns.count(seat) for seat in range(players)}) == 1
        else:
            assert match["events"][-1]["type"] == "placed"


def test_a_seat_that_has_finished_keeps_its_place():
    whole = record("snakes", 4, {"play_on": True}, 3)["events"]
    home = next(at for at, event in enumerate(whole) if event["type"] == "placed")
    rolls = sum(event["type"] == "rolled" for event in whole[:home])
    # Calling time draws a number too, so the dice are the same only up to there.
    match = record("snakes", 4, {"play_on": True}, 3, time_at=rolls + 1)
    assert match["events"][-1]["type"] == "time_up"
    assert verify(match).ranks[whole[home]["seat"]] == 1


@pytest.mark.parametrize(("game", "options"), RULES[1:])
def test_a_review_ends_with_the_result(game, options):
    match = record(game, 3, options, 5, time_at=30)
    reviewed = review(match)
    assert list(reviewed["ranks"]) == match["state"]["ranks"]
    assert reviewed["steps"][-1]["chances"] == [float(rank == 1) for rank in reviewed["ranks"]]


def test_a_record_with_another_lap_or_other_ranks_is_refused():
    honest = record("snakes", 3, {}, 2, time_at=20)
    call = honest["events"].index({"type": "last_lap"})

    def complaint(alter):
        altered = copy.deepcopy(honest)
        alter(altered["events"])
        with pytest.raises(Refusal) as caught:
            verify(altered)
        return caught.value.message

    assert "nothing before it leads to" in complaint(lambda events: events.pop(call))
    assert "the rules lead to" in complaint(lambda events: events.insert(4, events.pop(call)))
    assert "time cannot be called" in complaint(lambda events: events.insert(call, events[call]))
    assert "stop short" in complaint(lambda events: events.pop())
    assert "the rules give" in complaint(lambda events: events[-1].update(ranks=[1, 1, 1]))
