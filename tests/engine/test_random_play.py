"""Every game goes through the harness at every size, with its own invariants if it has any here."""

import pytest

from dicehall_engine import GAMES
from dicehall_engine.plugins import sizes_of
from tests.engine.harness import check_game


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


def a_race(check_position):
    def check(before, events, after, options):
        assert follow(before.places, events) == after.places
        check_position(after, options)
        if after.ranks:
            assert after.ranks.count(1) == (2 if options.get("teams") else 1)
        else:
            assert after.seat not in after.finished

    return check


INVARIANTS = {"snakes": a_race(check_snakes), "ludo": a_race(check_ludo)}


@pytest.mark.parametrize(
    ("name", "players"), [(name, size) for name, game in GAMES.items() for size in sizes_of(game).values]
)
def test_random_play_keeps_the_invariants_and_patches_keep_a_client_in_step(name, players):
    check_game(name, players, INVARIANTS.get(name))
