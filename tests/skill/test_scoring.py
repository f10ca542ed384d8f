"""The engine's Skill: scorecards, and careers."""

import json
import random

import pytest

from benchmarks.skill import LEVELS, Careers, draw_tables, in_order, play
from dicehall_engine import Refusal, facts
from dicehall_engine.ludo.skill.career import HARD_WASTES, RECENT, extended, new_career, summary
from dicehall_engine.ludo.skill.scoring import Scorecard, Scoring, scorecards
from dicehall_server.matches.records import unpack
from dicehall_server.skill.analysis import score_log
from tests.database.logs import Log


def card(waste, players=2, choices=50, **mistakes):
    made = Scorecard(players)
    made.choices, made.at_stake, made.stakes_squared = choices, 2.0 * choices, 8.0 * choices
    made.lost, made.mistakes, made.luck = waste * made.at_stake, mistakes, 30.0
    return made


def after(*cards):
    career = new_career()
    for each in cards:
        career = json.loads(json.dumps(extended(career, each)))
    return summary(career)


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {}), (3, {"play_on": True, "tokens": 2}), (4, {"teams": True, "partner_rolls": True, "tokens": 2})],
)
def test_losses_and_luck_add_up_to_the_result(players, options):
    log = Log(list("abcd"[:players]), **options).play()
    cards, position = score_log(log.records), log.state.table.position
    sides = position.rules.sides
    assert 0.5 < sum(each.lost for each in cards) / sum(each.at_stake for each in cards) < 2
    assert all(each.lost - sum(each.mistakes.values()) <= 0.1 * each.choices for each in cards)
    assert sum(each.luck for each in cards[:sides]) == pytest.approx(0, abs=1e-6)
    if players == 2:
        start = 100 * Log(["a", "b"]).state.table.position.chances()[0]
        result = start + cards[0].luck - cards[0].lost + cards[1].lost
        assert result == pytest.approx(100 * (position.ranks[0] == 1), abs=1e-6)


def test_moves_made_for_a_seat_are_not_its_choices():
    own = score_log(Log(["a", "b"]).play().records)
    for by in (facts.TIMEOUT, facts.AUTO):
        made_for = score_log(Log(["a", "b"]).play(by=lambda by=by: by).records)
        assert [(each.choices, each.lost, each.at_stake) for each in made_for] == [(0, 0, 0)] * 2
        assert [each.lost_absent for each in made_for] == [each.lost for each in own]
        assert after(made_for[0]) == after()


def test_scoring_in_steps_gives_the_same():
    log = Log(list("abc"), play_on=True, tokens=2)
    opening, decisions = log.state.table.position, [unpack(each)[2] for each in log.play().records[1:]]
    scoring = Scoring(opening, decisions)
    while not scoring.done:
        scoring.advance(3)
    assert list(map(vars, scoring.cards)) == list(map(vars, scorecards(opening, decisions)))


def test_five_matches_put_the_levels_in_order():
    luck = random.Random(1)
    careers = Careers(play(draw_tables(4, luck), luck))
    assert in_order(careers.skill)
    assert careers.skill["expert"] == 100
    assert [level for level in LEVELS if careers.watched[level]["suspicion"]] == ["expert"]


@pytest.mark.parametrize("players", HARD_WASTES)
def test_the_levels_are_landmarks_at_every_table(players):
    hard = HARD_WASTES[players]
    wastes = (1.5, 1, 0.25 + 0.75 * hard, hard, hard / 2, 0)
    assert [after(card(waste, players))["skill"] for waste in wastes] == [0, 0, 60, 80, 90, 100]
    assert after(card(hard / 2, players))["between"] == ["hard", "expert"]
    assert after(card(0.9, players))["between"] == ["easy", "medium"]


def test_the_margin_narrows_and_is_never_nothing():
    margins = [after(*[card(0)] * count)["margin"] for count in (1, 5, 20)]
    assert margins[0] > margins[1] > margins[2] > 0
    assert after(card(0, choices=1))["margin"] == 100


def test_old_matches_leave_skill_but_stay_in_the_luck():
    found = after(card(1, risk=50.0), *[card(0, yard=1.0, home=2.0)] * RECENT)
    assert (found["skill"], found["matches"], found["luck"]) == (100, 21, 6.3)
    assert found["trend"] == sorted(found["trend"]) and found["trend"][0] == 0
    assert found["mistakes"] == [{"kind": "home", "cost": 2}, {"kind": "yard", "cost": 1}]


def test_a_career_from_a_later_release_is_left_alone():
    with pytest.raises(Refusal, match="newer"):
        extended(new_career() | {"format": 2}, card(0))
