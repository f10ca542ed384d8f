"""Pairing is fair for every number of entrants."""

import itertools
import math
import random
from collections import Counter

import pytest

from dicehall_server.tournaments.pairing import Past, pair
from dicehall_server.tournaments.standings import scores
from dicehall_server.tournaments.terms import TournamentWish, terms_of

COUNTS = range(3, 101)
ROUNDS = 5


def season(count, size, rounds=ROUNDS):
    """After each round: its tables, and all so far."""
    luck, entrants, tables = random.Random(f"{count} {size}"), [f"p{n}" for n in range(count)], []
    for _ in range(rounds):
        latest = pair(entrants, size, Past(tables, size), luck)
        tables = tables + latest
        yield entrants, latest, tables


def spread(counts, entrants):
    return max(counts[each] for each in entrants) - min(counts[each] for each in entrants)


def meetings(tables):
    return Counter(frozenset(two) for table in tables for two in itertools.combinations(table, 2))


@pytest.mark.parametrize("size", [2, 3, 4])
def test_everyone_plays_and_first_seats_bots_and_opponents_are_shared_out(size):
    for count in COUNTS:
        for entrants, latest, tables in season(count, size):
            lengths = [len(table) for table in latest]
            assert sorted(itertools.chain(*latest)) == sorted(entrants)
            assert size * len(latest) - count < size
            assert max(lengths) <= size and max(lengths) - min(lengths) <= 1
            assert spread(Counter(table[0] for table in tables), entrants) <= 1
        with_bots = Counter(each for table in tables if len(table) < size for each in table)
        assert spread(with_bots, entrants) <= (1 if count >= 30 else 2), count
        # Five rounds bring each entrant this many opponents, which a small field cannot supply.
        needed = ROUNDS * (size - 1)
        most = 1 if count > 2.5 * needed else math.ceil(needed / (count - 1)) + 1
        assert max(meetings(tables).values()) <= most, count


def test_a_thousand_entrants_never_meet_twice_in_ten_rounds():
    *_, (_, _, tables) = season(1000, 4, 10)
    assert max(meetings(tables).values()) == 1


def test_a_latecomer_gets_the_next_first_seat():
    *_, (entrants, _, tables) = season(8, 4, 4)
    assert "late" in [table[0] for table in pair([*entrants, "late"], 4, Past(tables, 4), random.Random(1))]


@pytest.mark.parametrize(
    ("size", "rounds"), [(2, [2, 2, 4, 7, 10]), (3, [1, 2, 3, 5, 7]), (4, [1, 1, 3, 6, 9])]
)
def test_a_knockout_has_as_many_rounds_as_its_field_needs(size, rounds):
    terms = terms_of(TournamentWish("snakes", size, format="knockout"), 15)
    assert [terms.rounds_for(count) for count in (3, 4, 16, 100, 1000)] == rounds


@pytest.mark.parametrize(
    ("ranks", "left", "points"),
    [
        ((2, 1, 4, 3), (), [2, 3, 0, 1]),
        ((1, 1, 3, 3), (), [2.5, 2.5, 0.5, 0.5]),
        ((1, 2, 3), (0,), [0, 2, 1]),
        ((1, 1), (0, 1), [0, 0]),
    ],
)
def test_points_are_for_each_seat_behind_and_a_leaver_is_behind_all(ranks, left, points):
    seats = range(len(ranks))
    found = scores(ranks, [seat in left for seat in seats], [False for _ in seats])
    assert [each.points for each in found] == points
