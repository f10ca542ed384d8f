import pytest

from tests.faults import suite
from tests.faults.alterations import send_before_storing
from tests.operations.redis_groups import WRITING_FIRST


@pytest.mark.timeout(400)
async def test_no_fault_loses_a_roll_or_costs_a_turn():
    kinds = ["kill"] * 2 + suite.OTHER_FAULTS
    verdict, ledger, history = await suite.run(
        1, kinds, matches=200, players=120, think_seconds=0.1, redis_flags=WRITING_FIRST
    )

    assert not verdict.problems, history
    counts = verdict.counts
    assert counts["snakes matches"] + counts["ludo matches"] >= 200
    assert min(counts["snakes matches"], counts["ludo matches"]) >= 40
    assert ledger.recoveries.keys() >= {"kill", "rolling_restart", "drop_sockets"}
    assert ledger.refusals["unavailable"]


async def test_the_checker_catches_a_server_that_sends_before_it_stores(monkeypatch):
    monkeypatch.setattr(suite, "FINISH_SECONDS", 1)
    verdict, _, _ = await suite.run(1, ["kill"], 1, 30, 0.1, send_before_storing)

    assert verdict.counts["rolls lost"]
    assert verdict.problems.keys() >= {"lost or changed", "played twice"}
