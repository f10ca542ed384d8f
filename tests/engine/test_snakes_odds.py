"""The engine's figures against a Markov chain that is built here, from the engine's own moves."""

import random
import weakref

import numpy as np
import pytest

from dicehall_engine import GAMES
from dicehall_engine.snakes import race as race_module
from dicehall_engine.snakes.game import track_for
from dicehall_engine.snakes.odds import odds
from dicehall_engine.snakes.position import SnakesPosition
from dicehall_engine.snakes.race import arrivals
from dicehall_engine.snakes.track import RECENT_TRACKS
from tests.engine.matches import positions

SNAKES = GAMES["snakes"]
# Board, overshoot, six again; mean turns of one token; the first seat's chance among 2 and among 4.
EXACT = [
    ("classic", "bounce", False, 38.5218, 0.50817, 0.26025),
    ("classic", "bounce", True, 32.3403, 0.50962, 0.26201),
    ("classic", "stay", False, 35.3265, 0.50924, 0.26132),
    ("classic", "stay", True, 29.6502, 0.51084, 0.26327),
    ("thrilling", "bounce", False, 36.9272, 0.50783, 0.25969),
    ("thrilling", "stay", False, 36.9272, 0.50783, 0.25969),
    ("thrilling", "bounce", True, 30.9486, 0.50929, 0.26154),
    ("thrilling", "stay", True, 30.9486, 0.50929, 0.26154),
]


def rest_of_turn(position):
    ends = np.zeros(101)
    for die in range(1, 7):
        after, _ = position.roll(die)
        if after.seat == 0 and after.ranks is None:
            ends += rest_of_turn(after) / 6
        else:
            ends[after.places[0]] += 1 / 6
    return ends


def chain(options):
    track = track_for(options)
    return np.array(
        [rest_of_turn(SnakesPosition(track, False, (square, 0), 0))[:100] for square in range(100)]
    )


def on_the_way(turns, count=2000):
    """By turn and starting square."""
    rows = [np.ones(100)]
    for _ in range(count):
        rows.append(turns @ rows[-1])
    return np.array(rows)


def race(waiting):
    """Each token's chance to arrive first, from its chances to be on the way, in order of play."""
    waiting = np.array(waiting)
    return [
        float(-np.diff(own) @ (waiting[:place, 1:].prod(axis=0) * waiting[place + 1 :, :-1].prod(axis=0)))
        for place, own in enumerate(waiting)
    ]


@pytest.mark.parametrize(("board", "overshoot", "six_again", "mean", "of_two", "of_four"), EXACT)
def test_the_exact_values(board, overshoot, six_again, mean, of_two, of_four):
    options = {"board": board, "overshoot": overshoot, "six_again": six_again}
    waiting = on_the_way(chain(options))[:, 0]
    assert round(waiting.sum(), 4) == mean
    for players, first_wins in ((2, of_two), (4, of_four)):
        chances = race([waiting] * players)
        assert round(chances[0], 5) == first_wins
        assert SNAKES.start(players, options, 0).chances() == pytest.approx(chances, abs=1e-8)

    found = odds(track_for(options))
    variance = waiting @ (2 * np.arange(len(waiting)) + 1) - waiting.sum() ** 2
    assert found["expected_turns"] == pytest.approx(waiting.sum())
    assert found["standard_deviation"] == pytest.approx(variance**0.5)
    assert found["fewest_turns"] == np.argmax(waiting < 1 - 1e-12)
    for share in (0.1, 0.5, 0.999999):
        assert arrivals(track_for(options))[0].turns_for(share) == np.argmax(waiting <= 1 - share)


@pytest.mark.parametrize(
    "options",
    [
        {"six_again": True},
        {"board": "thrilling", "overshoot": "stay"},
        {"board": "custom", "jumps": [], "overshoot": "win", "six_again": True},
        {"board": "custom", "jumps": [[3, 97], [50, 100], [99, 2]]},
    ],
)
def test_chances_are_exact_all_through_a_match(options):
    waiting = on_the_way(chain(options))
    for position in list(positions("snakes", 3, options, seed=5))[:-1]:
        seat, places = position.seat, position.places
        mover = SnakesPosition(position.track, False, (places[seat], 0), 0, position.rolls)
        first = np.append(1, waiting[:-1] @ rest_of_turn(mover)[:100])
        due = race([first] + [waiting[:, places[(seat + step) % 3]] for step in (1, 2)])
        assert position.chances() == pytest.approx(np.roll(due, seat), abs=1e-7)


def test_first_place_is_settled_while_the_others_play_on():
    played = [each for each in positions("snakes", 3, {"play_on": True}, seed=1) if each.finished]
    assert len(played) > 1
    assert all(each.chances() == [rank == 1 for rank in played[-1].ranks] for each in played)


@pytest.mark.parametrize("options", [{}, {"play_on": True}, {"six_again": True, "overshoot": "win"}])
def test_the_usual_length_is_what_matches_take(options):
    rolls = [len(list(positions("snakes", 3, options, seed))) - 1 for seed in range(600)]
    assert SNAKES.usual_rolls(3, options) == pytest.approx(np.mean(rolls), abs=4 * np.std(rolls) / 600**0.5)


def test_a_board_built_to_be_endless_still_gets_sound_figures():
    heads = [square for gate in range(50, 96, 6) for square in range(gate, gate + 5)]
    jumps = [[head, tail] for tail, head in enumerate(heads, 1)]
    options = SNAKES.settle(2, {"board": "custom", "jumps": jumps}, True)
    turns = odds(track_for(options))["expected_turns"]
    assert turns == pytest.approx(np.linalg.solve(np.eye(100) - chain(options), np.ones(100))[0], rel=1e-4)
    assert turns > 1e6
    assert SNAKES.usual_rolls(2, options) == pytest.approx(turns, rel=0.01)
    assert SNAKES.start(2, options, 0).chances() == pytest.approx([0.5, 0.5], abs=1e-4)


def test_any_board_that_is_accepted_has_chances_that_add_up():
    chance = random.Random(3)
    for count in (1, 10, 20, 30):
        squares = chance.sample(range(1, 100), 2 * count)
        jumps = [squares[at : at + 2] for at in range(0, 2 * count, 2)]
        options = SNAKES.settle(4, {"board": "custom", "jumps": jumps, "six_again": True}, True)
        for position in positions("snakes", 4, options, count):
            assert sum(position.chances()) == pytest.approx(1)
            assert min(position.chances()) >= 0


def one_ladder(number):
    return {"board": "custom", "jumps": [[1 + number % 40, 90 - number // 40]], "overshoot": "win"}


def test_a_board_is_solved_once_however_many_others_are_in_play(monkeypatch):
    solved, solve = [], race_module._solve
    monkeypatch.setattr(race_module, "_solve", lambda track: solved.append(track) or solve(track))
    tables = [SNAKES.start(2, one_ladder(number), 0) for number in range(100)]
    for die in (1, 2, 3):
        tables = [position.roll(die)[0] for position in tables]
        assert all(sum(position.chances()) == pytest.approx(1) for position in tables)
    for number in range(100):
        SNAKES.start(3, one_ladder(number), 0).chances()
    assert len(solved) == 100


def test_only_a_few_boards_outlive_their_matches():
    tracks = [weakref.ref(SNAKES.start(2, one_ladder(number), 0).track) for number in range(100, 400)]
    assert sum(track() is not None for track in tracks) == RECENT_TRACKS
