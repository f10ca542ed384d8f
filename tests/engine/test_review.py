from itertools import groupby, pairwise

import pytest

from dicehall_engine import Refusal, facts
from dicehall_engine.proof import verify
from dicehall_engine.review import Review, replay, review
from tests.engine.matches import as_sent, record


@pytest.fixture(scope="module")
def duel():
    """Master in seat 0 against random moves in seat 1."""
    match = record("ludo", 2, {}, 4, levels=("master", "easy"), decider=lambda table: facts.PLAYER)
    return match, as_sent(review(match))


def test_the_steps_hold_every_event_of_play_and_end_in_the_final_state(duel):
    match, reviewed = duel
    played = [event for event in match["events"] if event["type"] not in ("seated", "started")]
    assert [event for step in reviewed["steps"] for event in step["events"]] == played
    last = reviewed["steps"][-1]
    assert (last["positions"], last["turn"]) == (match["state"]["positions"], None)
    assert last["chances"] == [rank == 1 for rank in reviewed["ranks"]]


@pytest.mark.parametrize(
    "options", [{"tokens": 2}, {"tokens": 2, "teams": True}, {"tokens": 2, "play_on": True}]
)
def test_luck_and_choices_add_up_to_the_result(options):
    reviewed = review(record("ludo", 4, options, 1))
    for split, rank in zip(reviewed["split"], reviewed["ranks"], strict=True):
        assert split["result"] == (rank == 1)
        total = split["start"] + split["luck"] + split["choices"] + split["others"]
        assert total == pytest.approx(split["result"], abs=3e-4)
        assert split["choices"] <= 0


def test_masters_choices_cost_next_to_nothing_and_random_ones_do(duel):
    careful, careless = duel[1]["split"]
    assert careful["choices"] > -0.02 and careful["agreed"] > 0.8 * careful["decisions"]
    assert careless["choices"] < -0.05 and careless["agreed"] < careless["decisions"]
    assert careful["others"] == pytest.approx(-careless["choices"], abs=1e-4)


def test_the_costliest_moves_stand_beside_the_best(duel):
    steps, costliest = duel[1]["steps"], duel[1]["costliest"]
    assert [move["seat"] for move in costliest] == [1, 1, 1]
    drops = [before["chances"][1] - step["chances"][1] for before, step in pairwise(steps) if _chose(before)]
    assert [move["cost"] for move in costliest] == pytest.approx(sorted(drops, reverse=True)[:3], abs=2e-4)
    for move in costliest:
        moved = next(event for event in steps[move["step"]]["events"] if event["type"] == "moved")
        assert (moved["token"], moved["to"]) == (move["played"]["token"], move["played"]["to"])
        assert move["best"]["token"] in steps[move["step"] - 1]["turn"]["tokens"]
        assert move["best"]["chance"] - move["played"]["chance"] == pytest.approx(move["cost"], abs=2e-4)
        assert move["best"].items() <= move["moves"][0].items()
        assert next(each for each in move["moves"] if each["token"] == moved["token"])["kind"]


def _chose(step):
    return step["turn"]["action"] == "move"


def test_snakes_has_exact_chances_and_no_choices_to_judge():
    reviewed = review(record("snakes", 2, {}, 1, round=2))
    assert reviewed["steps"][0]["chances"] == [0.4918, 0.5082]
    assert (reviewed["exact"], reviewed["split"], reviewed["costliest"]) == (True, None, [])


def test_a_review_can_be_made_step_by_step(duel):
    work, progress = Review(duel[0], thorough=True), []
    while not work.done:
        work.advance()
        progress.append(work.progress)
    assert progress == sorted(set(progress)) and progress[-1] == 1
    assert as_sent(work.result()) == duel[1]


def test_a_quick_review_looks_closely_at_a_persons_mistakes_and_so_agrees_on_them(duel):
    work = Review(duel[0])
    while not work.done:
        work.advance()
    quick = as_sent(work.result())
    assert quick["costliest"] == duel[1]["costliest"] and quick["steps"] != duel[1]["steps"]


def test_a_replay_is_the_review_without_chances(duel):
    assert as_sent(replay(duel[0]))["steps"] == [dict(step, chances=None) for step in duel[1]["steps"]]


@pytest.mark.parametrize("turns", [1, 40])
def test_a_match_that_was_closed_early_is_reviewed_as_far_as_it_went(turns):
    reviewed = review(record("ludo", 3, {}, 1, stop_after=turns))
    assert (len(reviewed["steps"]), reviewed["ranks"]) == (turns, None)


def test_a_record_that_breaks_the_rules_is_refused():
    match = record("snakes", 2, {}, 1)
    del match["events"][3]
    with pytest.raises(Refusal) as caught:
        review(match)
    assert caught.value.code == "bad_record"


def away_for_a_while(table):
    """Seat 1 times out once past turn 30, and is back for a roll once past turn 150."""
    auto = table.seating.seats[1].auto
    if table.position.seat == 0 or table.turn_id < 30:
        return facts.PLAYER
    if table.turn_id < 150:
        return facts.AUTO if auto else facts.TIMEOUT
    return facts.AUTO if auto and table.position.movable else facts.PLAYER


def unmarked(match):
    """As release 1.0 wrote it."""
    events = [{name: event[name] for name in event if name != "by"} for event in match["events"]]
    return dict(match, events=events)


@pytest.mark.parametrize("written", [dict, unmarked])
def test_moves_made_for_someone_absent_are_not_held_against_them(written):
    match = written(record("ludo", 2, {}, 4, decider=away_for_a_while))
    assert verify(match).ranks
    reviewed = review(match)
    steps, split = reviewed["steps"], reviewed["split"][1]
    deciders = [step["by"] for step in steps if step["seat"] == 1]
    assert [by for by, _ in groupby(deciders)] == ["player", "timeout", "auto", "player"]
    moves = [(one, two) for one, two in pairwise(steps) if _chose(one) and two["seat"] == 1]
    own = [two["chances"][1] - one["chances"][1] for one, two in moves if two["by"] == "player"]
    assert (split["decisions"], split["auto_played"]) == (len(own), len(moves) - len(own))
    assert split["auto_played"] > 5
    assert split["choices"] == pytest.approx(sum(own), abs=2e-3)
    assert sum(split[part] for part in ("start", "luck", "choices", "others")) == pytest.approx(
        split["result"], abs=3e-4
    )
    assert {steps[move["step"]]["by"] for move in reviewed["costliest"]} == {"player"}


def test_in_a_record_of_the_first_release_a_seat_that_left_is_auto_played_and_a_bot_is_a_bot():
    match = unmarked(record("ludo", 2, {"tokens": 2}, 4, decider=lambda table: facts.AUTO))
    match["state"]["seats"][0]["bot"] = True
    match["events"].insert(3, {"type": "left", "seat": 1, "removed": False})
    assert {(step["seat"], step["by"]) for step in replay(match)["steps"][1:]} == {(0, "bot"), (1, "auto")}
