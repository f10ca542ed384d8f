"""Five and six players, and teams. On six arms the next seat's 0 is this seat's 13, and home is 82."""

import pytest

from dicehall_engine import GAMES
from dicehall_engine.games import catalogue
from dicehall_engine.ludo.bots import LEVELS
from dicehall_engine.ludo.expert import weights
from dicehall_engine.ludo.expert.batch_network import BatchNetwork
from dicehall_engine.ludo.expert.network import PlainNetwork
from dicehall_engine.ludo.position import LudoPosition
from dicehall_engine.plugins import make_choice
from dicehall_engine.proof import verify
from dicehall_engine.review import review
from tests.engine.matches import positions, record
from tests.engine.test_ludo_rules import LUDO, Y, after
from tests.harness import Player, Server

H = 82
PAIRS = {"teams": True}
THREES = {"teams": True, "team_size": 3}


def at(tokens, players=6, seat=0, finished=(), **options):
    """`tokens` by seat; the other seats are home if `finished`, or else in their yards."""
    rules = LUDO.start(players, options, 0).rules
    rest = {each: (rules.home,) * 2 if each in finished else (Y, Y) for each in range(players)}
    return LudoPosition(rules, tuple((rest | tokens).values()), seat, finished)


def test_the_catalogue_keeps_its_meaning_and_adds_the_larger_tables():
    snakes, ludo = catalogue()[:2]
    for game in (snakes, ludo):
        assert (game["players"], game["private_players"]) == ([2, 3, 4], [2, 3, 4, 5, 6])
    cross, six = ludo["geometry"], ludo["geometry"]["six_arms"]
    assert (cross["ring"], len(cross["colours"]), list(cross["seat_colours"])) == (52, 4, ["2", "3", "4"])
    assert (six["ring"], six["column"], six["home"]) == (78, 77, 82)
    assert (six["starts"], six["stars"]) == ([0, 13, 26, 39, 52, 65], [8, 21, 34, 47, 60, 73])
    assert six["seat_colours"] == {"5": [0, 1, 2, 3, 4], "6": [0, 1, 2, 3, 4, 5]}


def test_the_ring_runs_to_76_and_home_takes_the_exact_number():
    assert after(at({0: (74, Y), 5: (11, 12)}), 2).places[5] == (Y, 12)
    assert after(at({0: (74, Y), 5: (11, 12)}), 3).places[5] == (11, 12)
    assert [after(at({0: (79, Y)}), die).places[0][0] for die in (3, 4)] == [82, 79]


def test_the_empty_arm_of_five_players_still_has_its_safe_squares():
    assert [after(at({0: (64, Y), 4: (there, Y)}, 5), there - 12).places[4][0] for there in (13, 14)] == [
        13,
        Y,
    ]


@pytest.mark.parametrize(("options", "spared"), [({}, []), (PAIRS, [3]), (THREES, [2, 4])])
def test_only_teammates_are_never_captured(options, spared):
    meetings = {seat: at({0: (69, Y), seat: (70 - 13 * seat, Y)}, **options) for seat in range(1, 6)}
    assert [seat for seat, each in meetings.items() if after(each, 1).places[seat][0] != Y] == spared


def test_a_team_wins_when_all_of_it_is_home_and_the_other_pairs_rank_by_their_tokens():
    assert after(at({0: (81, H)}, finished=(2,), **THREES), 1).ranks is None
    assert after(at({0: (81, H)}, finished=(2, 4), **THREES), 1).ranks == (1, 4, 1, 4, 1, 4)
    assert after(at({0: (81, H), 1: (70, 70), 5: (H, Y)}, finished=(3,), **PAIRS), 1).ranks == (1, 5, 3) * 2


def test_three_pairs_can_play_on_for_second_place():
    position, events = at({0: (81, H), 1: (81, H)}, finished=(3, 4), play_on=True, **PAIRS).roll(1)
    assert [(event["seat"], event["rank"]) for event in events[2:]] == [(0, 1), (3, 1)]
    assert (position.ranks, position.chances()) == (None, [1, 0, 0] * 2)
    position, events = position.roll(1)
    assert [(event["seat"], event["rank"]) for event in events[2:]] == [(1, 3), (4, 3)]
    assert position.ranks == (1, 3, 5) * 2


def test_a_partner_who_is_home_sits_out_or_by_the_house_rule_rolls_for_their_teammate():
    table = {"tokens": {0: (3, 10), 1: (1, Y)}, "players": 4, "seat": 1, "finished": (2,), "teams": True}
    assert after(at(**table), 1).seat == 3
    choice = after(at(**table, partner_rolls=True), 1, 2)
    assert (choice.seat, choice.decision()["for_seat"], choice.movable) == (2, 0, (0, 1))
    position, events = make_choice(choice, 1)
    assert [(event["type"], event["seat"]) for event in events] == [("chose", 2), ("moved", 0)]
    assert (position.places[0], position.seat) == ((3, 12), 3)


def test_in_a_three_a_partner_rolls_for_the_next_teammate_who_is_not_home():
    rules = THREES | {"partner_rolls": True}
    assert at({}, seat=2, finished=(2,), **rules).decision() == {"action": "roll", "tries": 3, "for_seat": 4}
    position = after(at({4: (81, H)}, seat=2, finished=(2,), **rules), 1)
    assert (position.finished, position.seat) == ((2, 4), 3)
    assert after(at({0: (81, H)}, seat=2, finished=(2, 4), **rules), 1).ranks == (1, 4) * 3


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finishes_a_match(level):
    *_, end = positions("ludo", 6, {"tokens": 2, "partner_rolls": True} | PAIRS, 1, level)
    assert end.ranks.count(1) == 2


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_good_player_captures_a_leader_and_flees_a_hunter(level):
    assert after(at({0: (60, 20), 5: (75, Y)}), 2).choose(level, None) == 0
    assert after(at({0: (3, 70), 5: (2, 3)}), 3).choose(level, None) == 1


def test_chances_follow_the_race():
    assert at({}).chances() == pytest.approx([1 / 6] * 6, abs=0.04)
    assert at({}, 5).chances() == pytest.approx([1 / 5] * 5, abs=0.04)
    assert at({4: (H, 79)}).chances()[4] > 0.9
    chances = at({1: (H, 60), 3: (H, 60)}, **THREES).chances()
    assert chances == pytest.approx(chances[:2] * 3) and chances[1] > 0.6 and sum(chances) == pytest.approx(3)


def test_a_team_is_judged_by_the_member_who_lags():
    def chance(ahead, behind):
        return at(
            {0: (ahead, ahead + 1), 3: (behind, behind + 1), 1: (52, 53), 4: (52, 53)}, **PAIRS
        ).chances()[0]

    assert chance(77, 13) < chance(52, 39)


def test_both_networks_give_the_very_same_scores():
    layers = weights.decode(weights.shipped())
    seen = list(positions("ludo", 5, {"tokens": 3, "blockades": True}, 1))[:-1:30]
    for options in (PAIRS, THREES | {"safe_stars": False}, {"play_on": True}):
        seen += list(positions("ludo", 6, {"tokens": 2} | options, 1))[:-1:40]
    assert PlainNetwork(layers).scores(seen) == BatchNetwork(layers).scores(seen)


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("snakes", 6, {"play_on": True}),
        ("ludo", 5, {"tokens": 2}),
        ("ludo", 6, {"tokens": 2, "partner_rolls": True} | THREES),
    ],
)
def test_a_match_is_proved_and_reviewed(game, players, options):
    match = record(game, players, options, 1)
    reviewed = review(match)
    assert reviewed["steps"][-1]["chances"] == [rank == 1 for rank in verify(match).ranks]
    for split in reviewed["split"] or ():
        total = split["start"] + split["luck"] + split["choices"] + split["others"]
        assert total == pytest.approx(split["result"], abs=3e-4)


@pytest.mark.parametrize(("game", "options"), [("snakes", {"play_on": True}), ("ludo", {"tokens": 2})])
def test_the_usual_length_is_what_matches_take(game, options):
    matches = [list(positions(game, 6, options, seed, "medium"))[:-1] for seed in range(100, 130)]
    rolls = sum(not position.movable for match in matches for position in match) / len(matches)
    assert GAMES[game].usual_rolls(6, options) == pytest.approx(rolls, rel=0.2)


async def test_a_private_room_takes_six_and_a_queue_does_not():
    with Server("--bot-delay", 0, "--exempt-address", "127.0.0.1") as server:
        player = await Player.connect(server)
        assert await player.refusal("queue", game="ludo", players=6) == "bad_options"
        options = {"tokens": 2, "partner_rolls": True} | THREES
        await player.ask("snapshot", "create", game="ludo", players=6, options=options)
        await player.send("fill")
        await player.play()
        await player.close()
    assert sorted(player.state["ranks"]) == [1, 1, 1, 4, 4, 4]
