"""Three processes are killed at each step of a round, and the standings are checked against the logs."""

import asyncio
import copy

import pytest

from tests.faults import tournaments
from tests.faults.checker import Verdict
from tests.faults.tournament_checker import check_tournament

pytestmark = pytest.mark.timeout(400)


@pytest.fixture(scope="module")
def outcome():
    return asyncio.run(tournaments.run(1, ["kill", *tournaments.TOURNAMENT_FAULTS], 11, 0.01))


def problems(shown, logs):
    check_tournament(verdict := Verdict(), shown, logs)
    return verdict.problems.keys()


def test_no_crash_loses_or_doubles_a_round(outcome):
    verdict, shown, _ = outcome
    assert not verdict.problems
    assert (shown[0]["entrants"], shown[0]["round"], shown[0]["is_final"]) == (11, 6, True)


def test_the_checker_notices_wrong_standings(outcome):
    _, (shown, *_), logs = outcome
    doubled, reversed = copy.deepcopy(shown), shown | {"standings": shown["standings"][::-1]}
    doubled["standings"][0]["points"] += 1
    assert problems(doubled, logs) == {"scored wrongly"}
    assert problems(reversed, logs) == {"ranked wrongly"}
    assert problems(shown | {"status": "playing"}, logs) == {"tournament unfinished"}


def test_the_checker_notices_a_table_too_many_or_too_few(outcome):
    _, (shown, *_), logs = outcome
    first_round = f'"code":"{shown["code"]}","round":1,'.encode()
    match = next(match for match, log in logs.items() if first_round in b"".join(log))
    assert "paired twice" in problems(shown, logs | {"again": logs[match]})
    assert "not seated" in problems(shown, logs | {match: []})
