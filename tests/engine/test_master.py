import random
from collections import Counter
from functools import cache

import pytest

from dicehall_engine import advice
from dicehall_engine.ludo import mistakes
from dicehall_engine.ludo.bots import expert, master
from dicehall_engine.ludo.lookahead import after_moves, best_of_each, faces_of, key_of
from dicehall_engine.ludo.master import race, search
from tests.engine.matches import every_setup, positions
from tests.engine.test_ludo_rules import H, Y, after, at


@cache
def choices():
    """From matches under many rules, at every size."""
    setups = random.Random(3).sample(list(every_setup("ludo")), 10)
    seen = (positions("ludo", *setup, seed, "greedy") for seed, setup in enumerate(setups))
    return [position for match in seen for position in match if position.movable]


def expectation(position, side, rolls):
    """The search's definition, with no batches, merging or pruning."""

    def glance(each):
        ended = len(each.rules.sides_home(each.finished)) > len(each.rules.sides_home(position.finished))
        return None if ended else master().prospects([each])[0]

    if not rolls:
        return glance(position)[side]
    roller, total = position.seat % position.rules.sides, 0
    for face in faces_of(position):
        if glance(face[0]) is None:
            total += roller == side
        else:
            total += expectation(max(face, key=lambda each: glance(each)[roller]), side, rolls - 1)
    return total / 6


def test_the_search_finds_the_expectation_over_the_next_rolls():
    depths = Counter()
    for position in choices()[::23]:
        thought = position.ponder()
        while not thought.done:
            thought.advance()
        if thought.rolls_ahead in (1, 2) and depths[thought.rolls_ahead] < 4:
            depths[thought.rolls_ahead] += 1
            side = position.seat % position.rules.sides
            for line in thought.lines:
                expected = expectation(position.move(line.token)[0], side, thought.rolls_ahead)
                assert line.shares[side] == pytest.approx(expected)
    assert depths[1] and depths[2]


def test_the_choice_is_the_same_in_steps_alone_or_in_a_batch():
    sample = [position for position in choices() if position.rules.players <= 4][::12]
    stepped = []
    for position in sample:
        thought = position.ponder()
        while not thought.done:
            thought.advance()
        stepped.append(thought.token)
    assert stepped == search.choose_each(master(), sample) != expert().choose_each(sample)
    assert stepped == [position.choose("master", None) for position in sample]


def test_no_choice_takes_more_than_its_share_of_work(monkeypatch):
    towers, prospects = [], master().prospects

    def counted(asked):
        towers[-1] += sum(each.rules.players - len(each.finished) for each in asked)
        return prospects(asked)

    monkeypatch.setattr(master(), "prospects", counted)
    for position in choices()[::20]:
        towers.append(0)
        position.choose("master", None)
    assert search.WORK / 2 < max(towers) <= search.WORK


def test_masters_network_foresees_the_next_roll_better_than_experts():
    """A perfect estimate equals its own mean over the next roll."""
    due = [after_moves(position)[0] for position in choices() if position.rules.players <= 4]

    def surprise(network):
        outlooks = best_of_each(network, [(position, faces_of(position)) for position in due])
        return sum(
            (now[0] - sum(shares[0] for _, shares in faces) / 6) ** 2
            for now, faces in zip(network.prospects(due), outlooks, strict=True)
        )

    assert surprise(master()) < 0.9 * surprise(expert())


def test_reviews_and_hints_look_one_roll_ahead_with_masters_network():
    position = after(at((5, 20, H, H), (30, 40, H, H)), 3)
    for move, chances in advice.offers(position, closely=True):
        assert chances[0] == pytest.approx(expectation(position.move(move["token"])[0], 0, 1))


def test_looking_ahead_knows_that_a_third_six_is_lost():
    def chance(**rules):
        position = after(at((5, 20, H, H), (30, 40, H, H), **rules), 6)
        position = after(position.move(0)[0], 6)
        return position.second_opinion()[0][0]

    assert chance(three_sixes=True) < chance() - 0.01


def test_looking_ahead_knows_that_a_partner_who_is_home_rolls_on():
    def chance(**rules):
        position = at((55, H, H, H), (52, 54, H, H), (H,) * 4, (55, H, H, H), teams=True, **rules)
        position = position.restored((position.places, 1, (2,)))
        return after(position, 2).second_opinion()[0][0]

    assert chance(partner_rolls=True) > chance() + 0.01


def solved(start):
    """Side 0's chance with perfect play by everyone, by iterating over every position that can follow."""
    graph, waiting = {}, [start]
    while waiting:
        position = waiting.pop()
        position = position.restored((position.places, position.seat, position.finished, *_counts(position)))
        if _key(position) not in graph:
            faces = faces_of(position)
            ends = [[each.ranks[0] == 1 if each.ranks else _key(each) for each in face] for face in faces]
            graph[_key(position)] = min if position.seat % position.rules.sides else max, ends
            waiting += [each for face in faces for each in face if not each.ranks]
    values = dict.fromkeys(graph, 0.5) | {True: 1, False: 0}
    for _ in range(80):
        for key, (pick, ends) in reversed(graph.items()):
            values[key] = sum(pick(values[each] for each in face) for face in ends) / 6
    return values[_key(start)]


def _counts(position):
    return position.sixes * position.rules.three_sixes, position.misses


def _key(position):
    return key_of(position)[:2] + _counts(position)


@pytest.mark.parametrize(
    ("places", "rules"),
    [
        (((51, 54), (52, 55)), {}),
        (((47, 54), (53, H)), {"three_sixes": True}),
        (((53, 55), (Y, H)), {}),
        (((52, 54), (55, H), (54, H), (53, H)), {"teams": True}),
    ],
)
def test_a_race_is_counted_as_perfect_play_would_have_it(places, rules):
    position = after(at(*places, **rules), 1)
    afters = after_moves(position)
    counted = [shares[0] for shares in race.prospects(position, afters)]
    exact = [solved(each) for each in afters]
    assert counted == pytest.approx(exact, abs=5e-4)
    assert position.choose("master", None) == position.distinct_moves()[exact.index(max(exact))]


def test_a_race_begins_when_no_token_can_meet_a_rival_again():
    assert race.can_meet(at((45, H), (15, H)))
    assert not race.can_meet(at((45, H), (26, H)))
    assert race.can_meet(at((45, H), (Y, H)))
    assert not race.can_meet(at((51, H), (Y, H)))


@pytest.mark.parametrize(
    ("own", "rival", "die", "played", "best", "kind"),
    [
        ((28, 3), (4, Y), 2, 1, 0, "capture_missed"),
        ((3, 44), (15, 16), 3, 0, 1, "risk"),
        ((6, 44), (20, 52), 2, 1, 0, "wrong_capture"),
        ((2, Y), (1, Y), 6, 0, 1, "yard"),
        ((2, 49), (30, 52), 6, 0, 1, "home"),
        ((1, 26), (9, 52), 3, 0, 1, "chase"),
        ((1, 8), (10, 52), 1, 1, 0, "shelter"),
        ((51, 54), (52, 55), 1, 0, 1, "race"),
        ((1, 9), (10, 52), 1, 0, 1, "position"),
    ],
)
def test_a_mistake_has_a_kind(own, rival, die, played, best, kind):
    assert mistakes.kind_of(after(at(own, rival), die), played, best) == kind


def test_advice_gives_every_move_best_first_and_a_reason_for_each_of_the_others():
    kinds = set()
    for position in choices()[::9]:
        moves = advice.explained(position, advice.offers(position, closely=False))
        assert sorted(move["token"] for move in moves) == list(position.movable)
        assert [move["chance"] for move in moves] == sorted((move["chance"] for move in moves), reverse=True)
        assert all((move["kind"] is None) == (move["to"] == moves[0]["to"]) for move in moves)
        kinds |= {move["kind"] for move in moves}
    assert {"risk", "capture_missed", "yard", "position"} < kinds <= {None, *mistakes.KINDS}
