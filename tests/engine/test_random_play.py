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


def team_size(options):
    return options.get("team_size", 2) if options.get("teams") else 1


def check_ludo(position, options):
    players = len(position.places)
    ring, last, home = (52, 50, 56) if players <= 4 else (78, 76, 82)
    safe = (0, 8) if options["safe_stars"] else (0,)
    holders = {}
    for seat, tokens in enumerate(position.places):
        assert len(tokens) == options["tokens"] and min(tokens) >= -1 and max(tokens) <= home
        assert (min(tokens) == home) == (seat in position.finished)
        side = seat % (players // team_size(options))
        for progress in tokens:
            square = (progress + seat * (26 if players == 2 else 13)) % ring
            if 0 <= progress <= last and square % 13 not in safe:
                assert holders.setdefault(square, side) == side
    if position.movable:
        assert len({position.places[position.mover][token] for token in position.movable}) > 1


def a_race(check_position):
    def check(before, events, after, options):
        assert follow(before.places, events) == after.places
        check_position(after, options)
        if after.ranks:
            assert after.ranks.count(1) == team_size(options)
        else:
            assert after.seat not in after.finished or options.get("partner_rolls")
            assert after.decision().get("for_seat", after.seat) not in after.finished

    return check


INVARIANTS = {"snakes": a_race(check_snakes), "ludo": a_race(check_ludo)}


@pytest.mark.parametrize(
    ("name", "players"), [(name, size) for name, game in GAMES.items() for size in sizes_of(game).values]
)
def test_random_play_keeps_the_invariants_and_patches_keep_a_client_in_step(name, players):
    check_game(name, players, INVARIANTS.get(name))
