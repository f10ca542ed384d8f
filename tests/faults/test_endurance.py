"""The mix of queues, rooms, turn-a-day matches and tournaments, and the checks that only it needs."""

import asyncio
import copy
from collections import Counter

import pytest

from tests.faults.checker import Verdict, replay_steps
from tests.faults.endurance.run import Embedded, Shared, run
from tests.faults.room_checker import check_rooms
from tests.faults.suite import DATABASE_FAULTS, FEWEST_RATED

pytestmark = pytest.mark.timeout(400)


def has_every_kind(ledger):
    states = [state for _, state in ledger.endings.values() if state["status"] == "finished"]
    rematch = any("room" in state and state["round"] > 1 for state in states)
    return rematch and any(state.get("slow") for state in states)


@pytest.fixture(scope="module")
def evidence():
    def enough(ledger):
        plenty = len(ledger.seen) >= 40 and len(ledger.rated_matches()) >= FEWEST_RATED
        return plenty and has_every_kind(ledger)

    return asyncio.run(run(1, Shared, ["kill", "kill", *DATABASE_FAULTS], 0.01, 0, enough))


def test_no_crash_loses_or_doubles_a_result(evidence):
    verdict = evidence.verdict()
    counts = verdict.counts

    assert not verdict.problems
    assert counts["kills that cut players off"] == 2
    assert counts["results"] >= 40
    assert counts["rated results"] >= len(evidence.ledger.rated_matches()) >= FEWEST_RATED
    assert counts["rounds in rooms"] > counts["rooms"]
    assert min(counts["turn-a-day matches"], counts["tournaments"]) >= 1


async def test_nor_on_the_embedded_store():
    verdict = (await run(1, Embedded, ["kill"], 0.01, 0)).verdict()

    assert not verdict.problems
    assert verdict.counts["kills that cut players off"] == 1
    assert verdict.counts["results"] >= verdict.counts["tournament tables"] > 0


def room_problems(logs, archived):
    check_rooms(verdict := Verdict(), logs, archived)
    return verdict.problems.keys()


def test_the_checker_notices_a_wrong_all_time_table(evidence):
    archived = copy.deepcopy(evidence.archived)
    archived.room_won += archived.room_won
    assert room_problems(evidence.logs, archived) == {"result in the all-time table twice"}
    archived.room_won, archived.room_played = evidence.archived.room_won, Counter()
    assert room_problems(evidence.logs, archived) == {"result not in the all-time table"}


def test_the_checker_notices_an_evenings_score_with_a_round_too_many_or_too_few(evidence):
    ends = {match: steps[-1].after for match, log in evidence.logs.items() if (steps := replay_steps(log))}
    match = next(match for match, end in ends.items() if end.seating.gathering and end.seating.next_match)
    without, twice = evidence.logs | {match: []}, evidence.logs | {"again": evidence.logs[match]}
    assert "result in the evening's score twice" in room_problems(without, evidence.archived)
    assert "result not in the evening's score" in room_problems(twice, evidence.archived)
