"""One harness plays every game at random, under every combination of its options."""

import random

import pytest

from dicehall_engine import GAMES, facts, view
from dicehall_engine.table import apply
from tests.engine.matches import as_sent, every_setup, seated

MOST_DECISIONS = 20_000


def follow(places, events):
    """What a client that only animates events ends up showing."""
    places = [list(each) if isinstance(each, tuple) else each for each in places]
    for event in events:
        row, index = (places[event["seat"]], event["token"]) if "token" in event else (places, event["seat"])
        if event["type"] in ("moved", "jumped", "captured"):
            assert row[index] == event["from"]
            row[index] = event.get("to", -1)
        if event["type"] == "moved":
            assert event["path"][-1] == event["to"]
    return tuple(tuple(each) if isinstance(each, list) else each for each in places)


def check_snakes(position, options):
    assert all(0 <= square <= 100 and square not in position.track.jumps for square in position.places)
    assert {seat for seat, square in enumerate(position.places) if square == 100} == set(position.finished)


def check_ludo(position, options):
    safe = {0, 13, 26, 39} | ({8, 21, 34, 47} if options["safe_stars"] else set())
    holders = {}
    for seat, tokens in enumerate(position.places):
        assert len(tokens) == options["tokens"] and min(tokens) >= -1 and max(tokens) <= 56
        assert (min(tokens) == 56) == (seat in position.finished)
        side = seat % 2 if options["teams"] else seat
        for progress in tokens:
            square = (progress + seat * (26 if len(position.places) == 2 else 13)) % 52
            if 0 <= progress <= 50 and square not in safe:
                assert holders.setdefault(square, side) == side
    if position.movable:
        assert len({position.places[position.seat][token] for token in position.movable}) > 1


INVARIANTS = {"snakes": check_snakes, "ludo": check_ludo}


def play(name, players, options, chance):
    table, _ = seated(name, players, options, round=chance.randint(1, 4), turn_seconds=15)
    client = view.state(table)
    for now in range(MOST_DECISIONS):
        before, turn = table, client["turn"]
        by = facts.TIMEOUT if chance.random() < 0.01 else facts.PLAYER
        if turn["action"] == "move":
            fact = facts.Move(chance.choice(turn["tokens"]), by)
        else:
            fact = facts.Roll(chance.randint(1, 6), "", by)
        table, events = apply(before, fact, now)

        shown = follow(client["positions"], events)
        client |= view.patch(before, table)
        assert client == view.state(table)
        assert shown == client["positions"]
        INVARIANTS[name](table.position, options)
        if client["status"] == "finished":
            return as_sent(client)
        assert client["turn"]["id"] == turn["id"] + 1
        assert client["turn"]["seat"] not in table.position.finished
    pytest.fail("The match does not end.")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", GAMES)
def test_random_play_keeps_the_invariants_and_patches_keep_a_client_in_step(name, players):
    chance = random.Random(f"{name} {players}")
    for options in [options for size, options in every_setup(name) if size == players]:
        end = play(name, players, options, chance)
        ranks = end["ranks"]
        assert end["turn"] is None
        assert all(rank == 1 + sum(other < rank for other in ranks) for rank in ranks)
        assert ranks.count(1) == (2 if options.get("teams") else 1)
        assert GAMES[name].usual_rolls(players, options) > 10
