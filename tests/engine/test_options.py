import itertools
import random

import pytest

from dicehall_engine import GAMES, Refusal, game_named
from dicehall_engine.snakes.boards import BOARDS, fault, random_board
from dicehall_engine.snakes.game import track_for
from dicehall_engine.snakes.odds import expected_turns

WALL = [[head, head - 40] for head in range(50, 56)]


def refusal(game, players, options, house_rules=True):
    with pytest.raises(Refusal) as caught:
        game_named(game).settle(players, options, house_rules)
    assert caught.value.code == "bad_options"
    return caught.value.message


def test_defaults_are_filled_in():
    assert GAMES["snakes"].settle(2, {"six_again": True}, False) == {
        "board": "classic",
        "overshoot": "bounce",
        "six_again": True,
        "play_on": False,
    }


@pytest.mark.parametrize(
    ("game", "players", "options", "cause"),
    [
        ("chess", 2, {}, 'no game "chess"'),
        ("ludo", 7, {}, "2, 3, 4, 5 or 6 players, not 7"),
        ("ludo", 2, {"teams": True}, "needs 4 players or 6, not 2"),
        ("ludo", 4, {"teams": True, "team_size": 3}, "needs 6 players, not 4"),
        ("ludo", 6, {"team_size": 3}, "team_size goes with the option teams"),
        ("ludo", 4, {"partner_rolls": True}, "partner_rolls goes with the option teams"),
        ("ludo", 2, [], "not a list"),
        ("ludo", 2, {"board": "classic"}, 'no option "board"'),
        ("ludo", 2, {"tokens": 4.0}, "one of 4, 3, 2, not 4.0"),
        ("ludo", 3, {"teams": True}, "needs 4 players or 6, not 3"),
        ("snakes", 2, {"six_again": 1}, "one of false, true, not 1"),
        ("snakes", 2, {"board": "custom"}, "needs the option jumps"),
        ("snakes", 2, {"jumps": []}, '"custom" only'),
    ],
)
def test_bad_options_are_refused_with_the_cause(game, players, options, cause):
    assert cause in refusal(game, players, options)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("snakes", {"overshoot": "win"}),
        ("snakes", {"board": "custom", "jumps": []}),
        ("ludo", {"tokens": 2}),
        ("ludo", {"safe_stars": False}),
    ],
)
def test_house_rules_are_not_for_public_queues(game, options):
    assert "house rule" in refusal(game, 2, options, house_rules=False)


@pytest.mark.parametrize(
    ("jumps", "reason", "cause"),
    [
        ("4-14", "malformed", "list of [from, to] pairs"),
        ([[4, 14], [5]], "malformed", "Jump 2 is not"),
        ([[True, 14]], "malformed", "whole numbers"),
        ([[4, 14]] * 51, "too_many", "at most 50"),
        ([[100, 1]], "off_board", "not on 100"),
        ([[0, 5]], "off_board", "not on 0"),
        ([[5, 101]], "off_board", "not on 101"),
        ([[5, 5]], "repeat", "Square 5 is repeated"),
        ([[5, 20], [5, 30]], "repeat", "two jumps start there"),
        ([[5, 20], [30, 20]], "repeat", "two jumps end there"),
        ([[5, 20], [20, 30]], "chain", "from 5 ends on 20"),
        ([[5, 20], [20, 5]], "chain", "may not chain"),
        (WALL, "trap", "cannot be finished"),
        # The ladder wins, but a token that misses it can never get back to it.
        ([*WALL, [2, 100]], "trap", "from square 49"),
    ],
)
def test_a_faulty_board_is_refused_with_the_reason(jumps, reason, cause):
    assert fault(jumps)["reason"] == reason
    assert cause in refusal("snakes", 2, {"board": "custom", "jumps": jumps})


@pytest.mark.parametrize("game", ["snakes", "ludo"])
def test_five_and_six_players_are_not_for_public_queues(game):
    assert "2, 3 or 4 players, not 5. That many can play in a private" in refusal(
        game, 5, {}, house_rules=False
    )


def test_a_wall_of_snakes_is_fine_when_a_ladder_always_leads_over_it():
    assert fault([*WALL, [20, 70]]) is None


def test_the_built_in_boards_pass_the_same_checks():
    assert [fault(jumps) for jumps in BOARDS.values()] == [None, None]


def test_random_boards_differ_and_are_of_ordinary_length():
    boards = [random_board(random.Random(seed).random) for seed in range(10)]
    assert len({str(board) for board in boards}) == 10
    for jumps in boards:
        assert [fault(jumps, overshoot) for overshoot in ("bounce", "stay", "win")] == [None] * 3
        assert sum(start < end for start, end in jumps) == sum(start > end for start, end in jumps) == 8
        assert 25 <= expected_turns(track_for({"board": "custom", "jumps": jumps})) <= 50


def straddles(jump, other):
    def centre(square):
        row, along = divmod(square - 1, 10)
        return complex(9 - along if row % 2 else along, row)

    start, end = map(centre, jump)
    one, two = (((centre(square) - start) * (end - start).conjugate()).imag for square in other)
    return one * two < 0


def test_on_a_random_board_no_two_ladders_cross_and_no_two_snakes():
    for seed in range(40):
        for one, other in itertools.combinations(random_board(random.Random(seed).random), 2):
            if (one[0] < one[1]) == (other[0] < other[1]):
                assert not (straddles(one, other) and straddles(other, one))


@pytest.mark.parametrize(
    ("jumps", "key", "values"),
    [
        ("4-14", "not_a_list", {}),
        ([[4, 14], [5]], "not_a_pair", {"jump": 2}),
        ([[4, 14]] * 51, "too_many", {"most": 50, "count": 51}),
        ([[100, 1]], "start_off", {"square": 100, "last": 99}),
        ([[5, 101]], "end_off", {"square": 101, "last": 100}),
        ([[5, 5]], "loop", {"square": 5}),
        ([[5, 20], [5, 30]], "same_start", {"square": 5}),
        ([[5, 20], [30, 20]], "same_end", {"square": 20}),
        ([[5, 20], [20, 30]], "chain", {"start": 5, "square": 20}),
        (WALL, "trap", {"square": 49, "last": 100}),
    ],
)
def test_a_boards_refusal_comes_in_parts_that_can_be_translated(jumps, key, values):
    with pytest.raises(Refusal) as caught:
        GAMES["snakes"].settle(2, {"board": "custom", "jumps": jumps}, True)
    assert caught.value.reason == {"key": f"board.{key}", "values": values}
