import pytest

from dicehall_engine import GAMES, Refusal
from dicehall_engine.snakes.game import track_for
from dicehall_engine.snakes.position import SnakesPosition


def at(*squares, play_on=False, **options):
    return SnakesPosition(track_for(options), play_on, squares, 0)


def after(position, *dice):
    for die in dice:
        position, _ = position.roll(die)
    return position


def test_tokens_start_off_the_board_and_seats_take_turns():
    position = GAMES["snakes"].start(3, {}, 2)
    assert (position.places, position.seat) == ((0, 0, 0), 2)
    assert after(position, 1, 2, 3).places == (2, 3, 1)


def test_stopping_on_a_ladders_foot_climbs_it():
    assert at(4, 0).roll(2)[1] == [
        {"type": "moved", "seat": 0, "from": 4, "to": 6, "path": [5, 6]},
        {"type": "jumped", "seat": 0, "from": 6, "to": 26},
    ]


def test_stopping_on_a_snakes_head_slides_down():
    assert after(at(20, 0), 2).places == (4, 0)


def test_passing_a_jump_or_stopping_on_its_far_end_does_nothing():
    assert after(at(5, 24), 4, 2).places == (9, 26)


def test_tokens_share_a_square():
    assert after(at(1, 3), 2).places == (3, 3)


@pytest.mark.parametrize(
    ("overshoot", "square", "die", "rests"),
    [
        ("bounce", 97, 5, 98),
        ("stay", 97, 5, 97),
        ("bounce", 99, 6, 75),
        ("stay", 99, 6, 99),
        ("win", 99, 6, 100),
    ],
)
def test_a_roll_past_100(overshoot, square, die, rests):
    assert after(at(square, 0, overshoot=overshoot), die).places == (rests, 0)


def test_a_bounce_walks_to_100_and_back_without_winning():
    position, events = at(98, 0).roll(4)
    assert (events[0]["path"], position.ranks) == ([99, 100, 99, 98], None)


def test_a_six_earns_nothing_by_default():
    assert after(at(1, 0), 6).seat == 1


def test_with_six_again_a_turn_has_up_to_three_rolls_and_the_third_moves():
    assert after(at(1, 0, six_again=True), 6, 6).seat == 0
    third = after(at(1, 0, six_again=True), 6, 6, 6)
    assert (third.seat, third.places) == (1, (19, 0))


def test_a_six_earns_a_roll_even_when_the_token_stayed_put():
    position = after(at(99, 0, six_again=True, overshoot="stay"), 6)
    assert (position.seat, position.places) == (0, (99, 0))


def test_reaching_100_ends_the_match_and_equal_squares_share_a_rank():
    assert after(at(99, 50, 7, 50), 1).ranks == (1, 2, 4, 2)


def test_a_ladder_to_100_wins():
    assert after(at(79, 0, board="custom", jumps=[[80, 100]]), 1).ranks == (1, 2)


def test_playing_on_skips_those_who_arrived_until_one_is_left():
    position = after(at(99, 98, 96, play_on=True), 1, 1, 1)
    assert (position.ranks, position.seat) == (None, 1)
    assert after(position, 3, 3).ranks == (1, 3, 2)


def test_nothing_is_played_after_the_end_and_there_is_never_a_choice():
    with pytest.raises(Refusal, match="over"):
        after(at(99, 0), 1, 1)
    with pytest.raises(Refusal, match="no token to choose"):
        at(0, 0).move(0)
