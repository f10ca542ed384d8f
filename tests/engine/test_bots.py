import random
from collections import Counter

import pytest

from dicehall_engine import Refusal
from dicehall_engine.ludo import arena
from dicehall_engine.ludo.bots import LEVELS
from tests.engine.matches import positions, trained_setups
from tests.engine.test_ludo_rules import YARD, H, Y, after, at


def choice(level, position, die):
    return after(position, die).choose(level, random.Random(0).random)


def test_easy_is_uniform_among_distinct_moves():
    position, luck = after(at((3, 3, 3, 10), YARD), 2), random.Random(1).random
    chosen = Counter(position.choose("easy", luck) for _ in range(2000))
    assert chosen.keys() == {0, 3}
    assert 900 < chosen[3] < 1100


def test_medium_plays_as_hard_but_for_one_choice_in_four():
    position, luck = after(at((28, 3, Y, Y), (4, Y, Y, Y)), 2), random.Random(1).random
    assert 200 < sum(position.choose("medium", luck) == 1 for _ in range(2000)) < 300


def test_greedy_captures_else_goes_home_else_leaves_the_yard_else_shelters_else_moves_its_leader():
    rival = (4, Y, Y, Y)
    assert choice("greedy", at((50, Y, 2, 24), rival), 6) == 3
    assert choice("greedy", at((50, Y, 2, 23), rival), 6) == 0
    assert choice("greedy", at((40, Y, 2, 23), rival), 6) == 1
    assert choice("greedy", at((40, H, 2, 23), rival), 6) == 2
    assert choice("greedy", at((3, H, 40, 23), rival), 6) == 2


@pytest.mark.parametrize("level", ["hard", "expert", "master"])
def test_a_good_player_captures_a_token_that_is_nearly_home(level):
    assert choice(level, at((34, 20, Y, Y), (48, Y, Y, Y)), 2) == 1


@pytest.mark.parametrize("level", ["hard", "expert", "master"])
def test_a_good_player_takes_a_hunted_token_to_safety(level):
    assert choice(level, at((3, 44, Y, Y), (15, 16, Y, Y)), 3) == 1


@pytest.mark.parametrize("level", ["hard", "expert", "master"])
def test_a_good_player_keeps_a_blockade_that_would_be_prey_without_the_rule(level):
    places = (1, 46, 46, H), (17, 18, Y, Y)
    assert choice(level, at(*places), 5) == 1
    assert choice(level, at(*places, blockades=True), 4) == 0


def test_an_unknown_level_is_refused():
    with pytest.raises(Refusal, match='no level "genius"'):
        choice("genius", at((3, 10, Y, Y), YARD), 2)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finishes_matches_under_mixed_house_rules(level):
    for players, options in random.Random(level).sample(trained_setups(), 2 if level == "master" else 8):
        *_, end = positions("ludo", players, options, 1, level)
        assert 1 in end.ranks


def wins(line_up, options, matches):
    return sum(result.ranks[0] == 1 for result in arena.play(line_up, options, matches, 7))


@pytest.mark.parametrize(
    ("stronger", "weaker", "matches"),
    [("medium", "easy", 60), ("hard", "medium", 400), ("expert", "hard", 300)],
)
def test_each_level_beats_the_one_below(stronger, weaker, matches):
    assert arena.interval(wins([stronger, weaker], {}, matches), matches)[0] > 0.5


def test_expert_beats_greedy_under_house_rules():
    options = {"teams": True, "blockades": True, "safe_stars": False, "three_sixes": True, "tokens": 3}
    assert arena.interval(wins(["expert", "greedy"] * 2, options, 250), 250)[0] > 0.5


def test_the_interval_is_wilsons():
    assert arena.interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert arena.interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
