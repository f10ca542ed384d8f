"""Places are progress from a seat's own start. With two players the rival's 0 is this seat's 26."""

import statistics

import pytest

from dicehall_engine import GAMES, Refusal
from dicehall_engine.ludo.position import LudoPosition
from tests.engine.matches import positions

LUDO = GAMES["ludo"]
Y, H = -1, 56
YARD = (Y, Y, Y, Y)


def at(*places, **options):
    return LudoPosition(LUDO.start(len(places), options, 0).rules, places, 0)


def after(position, *dice):
    for die in dice:
        position, _ = position.roll(die)
    return position


def test_only_a_six_brings_a_token_out_onto_the_start():
    assert after(at(YARD, YARD), 5).places == (YARD, YARD)
    assert after(at(YARD, YARD), 6).places == ((0, Y, Y, Y), YARD)


@pytest.mark.parametrize("tokens", [YARD, (H, H, Y, Y)])
def test_a_seat_with_no_token_on_the_board_has_three_tries(tokens):
    turns = [after(at(tokens, (3, Y, Y, Y)), *[2] * misses) for misses in range(4)]
    assert [(each.seat, each.decision().get("tries")) for each in turns] == [
        (0, 3),
        (0, 2),
        (0, 1),
        (1, None),
    ]


def test_a_token_stuck_in_the_home_column_is_on_the_board_and_gets_one_try():
    assert after(at((55, Y, Y, Y), YARD), 2).seat == 1


def test_home_needs_the_exact_number():
    position, events = at((53, H, H, Y), YARD).roll(4)
    assert position.places[0] == (53, H, H, Y)
    assert events == [{"type": "no_move", "seat": 0, "reason": "overshoot"}]


def test_landing_on_rivals_sends_every_one_of_them_to_the_yard():
    position, events = at((28, Y, Y, Y), (4, 4, 5, Y)).roll(2)
    assert position.places == ((30, Y, Y, Y), (Y, Y, 5, Y))
    assert [(each["seat"], each["token"]) for each in events if each["type"] == "captured"] == [
        (1, 0),
        (1, 1),
    ]


@pytest.mark.parametrize(("players", "rival", "progress"), [(2, 1, 28), (3, 1, 41), (3, 2, 28), (4, 3, 15)])
def test_colours_start_a_quarter_apart_and_two_players_sit_opposite(players, rival, progress):
    places = [(1, Y, Y, Y)] + [YARD] * (players - 1)
    places[rival] = (progress, Y, Y, Y)
    assert after(at(*places), 1).places[rival] == YARD


def test_the_starts_and_the_stars_are_safe():
    spared = [
        square
        for square in range(1, 51)
        if square != 25
        and after(at((square - 1, Y, Y, Y), ((square + 26) % 52, Y, Y, Y)), 1).places[1] != YARD
    ]
    assert spared == [8, 13, 21, 26, 34, 39, 47]
    assert after(at(YARD, (26, Y, Y, Y)), 6).places[1] == (26, Y, Y, Y)


def test_the_home_columns_are_apart_from_the_ring():
    assert after(at((50, Y, Y, Y), (25, Y, Y, Y)), 1).places[1] == (25, Y, Y, Y)
    assert after(at((24, Y, Y, Y), (51, Y, Y, Y)), 1).places[1] == (51, Y, Y, Y)


@pytest.mark.parametrize(
    ("tokens", "die", "reason"),
    [
        ((1, H, H, H), 6, "six"),
        ((52, H, H, H), 6, "six"),
        ((28, Y, Y, Y), 2, "capture"),
        ((54, Y, Y, Y), 2, "home"),
    ],
)
def test_a_six_a_capture_or_a_token_home_earns_a_roll(tokens, die, reason):
    position, events = at(tokens, (4, Y, Y, Y)).roll(die)
    assert (position.seat, events[-1]) == (0, {"type": "extra_roll", "seat": 0, "reason": reason})


def test_extra_rolls_do_not_add_up():
    assert after(at((24, H, H, H), (4, Y, Y, Y)), 6, 1).seat == 1


def test_three_sixes_cost_nothing_by_default():
    position = after(at((1, H, H, H), YARD), 6, 6, 6)
    assert (position.seat, position.places[0][0]) == (0, 19)


def test_tokens_on_one_square_are_no_choice_and_the_lowest_moves():
    assert after(at((55, 7, 7, Y), YARD), 3).places[0] == (55, 10, 7, Y)


def test_a_real_choice_lists_every_token_that_may_move():
    position = after(at((28, 7, 7, Y), (4, Y, Y, Y)), 2)
    turn = position.decision()
    assert (turn["action"], turn["die"], turn["tokens"]) == ("move", 2, [0, 1, 2])
    assert [(move["to"], move["captures"]) for move in turn["moves"]] == [(30, True), (9, False), (9, False)]
    assert position.move(2)[0].places[0] == (28, 7, 9, Y)


def test_a_legal_move_must_be_made():
    position = after(at((28, 7, 55, Y), YARD), 2)
    for attempt in (lambda: position.roll(1), lambda: position.move(2), lambda: position.move(True)):
        with pytest.raises(Refusal) as caught:
            attempt()
        assert caught.value.code == "illegal_move"


def test_the_first_home_wins_and_others_rank_by_tokens_home_then_progress():
    position = after(at((55, H, H, H), (50, 50, 50, 50), (H, Y, Y, Y), (50, 50, 50, 49)), 1)
    assert position.ranks == (1, 3, 2, 4)
    assert after(at((55, H, H, H), (1, Y, Y, Y), (0, 0, Y, Y), YARD), 1).ranks == (1, 2, 2, 4)


def test_a_quick_game_has_fewer_tokens_and_may_start_with_one_out():
    assert LUDO.start(2, {"tokens": 2, "start_out": True}, 0).places == ((0, Y), (0, Y))
    assert after(at((55, H), (0, Y)), 1).ranks == (1, 2)


@pytest.mark.parametrize(("die", "rests"), [(1, 29), (2, 28), (5, 28)])
def test_a_blockade_can_be_neither_passed_nor_landed_on(die, rests):
    assert after(at((28, Y, Y, Y), (4, 4, Y, Y), blockades=True), die).places == (
        (rests, Y, Y, Y),
        (4, 4, Y, Y),
    )


def test_a_pair_does_not_block_on_a_safe_square_nor_its_own_side():
    assert after(at((32, Y, Y, Y), (8, 8, Y, Y), blockades=True), 4).places[0][0] == 36
    assert after(at((1, 3, 3, Y), YARD, blockades=True), 4).movable == (0, 1, 2)
    assert (
        after(at((28, Y, Y, Y), YARD, (4, 4, Y, Y), YARD, blockades=True, teams=True), 4).places[0][0] == 32
    )


def test_with_three_sixes_the_third_is_not_played_and_the_turn_passes():
    position = after(at((1, H, H, H), YARD, three_sixes=True), 6, 6, 6)
    assert (position.seat, position.places[0][0]) == (1, 13)


def test_only_sixes_in_a_row_count():
    assert after(at((16, H, H, H), (4, Y, Y, Y), three_sixes=True), 6, 6, 2, 6).places[0][0] == 36


def test_without_safe_stars_only_the_starts_are_safe():
    assert after(at((33, Y, Y, Y), (8, Y, Y, Y), safe_stars=False), 1).places[1] == YARD
    assert after(at((38, Y, Y, Y), (13, Y, Y, Y), safe_stars=False), 1).places[1] == (13, Y, Y, Y)


def test_partners_sit_opposite_and_never_capture_each_other():
    assert after(at((28, Y, Y, Y), YARD, (4, Y, Y, Y), YARD, teams=True), 2).places[2] == (4, Y, Y, Y)


def test_a_team_wins_when_both_partners_are_home():
    one_home = after(at((55, H), (1, H), (55, H), (1, H), teams=True), 1)
    assert (one_home.ranks, one_home.seat) == (None, 1)
    assert after(one_home, 1, 2, 1).seat == 1
    assert after(one_home, 1, 1).ranks == (1, 3, 1, 3)


def test_playing_on_ranks_seats_in_the_order_they_get_home():
    assert after(at((55, H), (54, H), (55, H), play_on=True), 1, 1, 1).ranks == (1, 3, 2)


def rolls_taken(players, options, matches, level):
    """The mean, and four times its standard error."""
    rolls = [
        sum(not each.movable for each in positions("ludo", players, options, seed, level)) - 1
        for seed in range(matches)
    ]
    return statistics.mean(rolls), 4 * statistics.stdev(rolls) / matches**0.5


@pytest.mark.parametrize(("players", "known"), [(2, 176.5), (3, 281.3), (4, 402.2)])
def test_easy_players_take_the_known_number_of_rolls(players, known):
    mean, error = rolls_taken(players, {}, 600, "easy")
    assert mean == pytest.approx(known, abs=error)


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {}), (3, {"tokens": 2, "play_on": True, "start_out": True}), (4, {"tokens": 3, "teams": True})],
)
def test_the_usual_length_is_what_medium_players_take(players, options):
    mean, error = rolls_taken(players, options, 120, "medium")
    assert LUDO.usual_rolls(players, options) == pytest.approx(mean, abs=error)
