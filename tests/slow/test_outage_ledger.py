"""What processes work out from the marks that they share."""

from types import SimpleNamespace

import pytest

from dicehall_server.matches.outages import Outages
from dicehall_server.runtime.clock import DAY, HOUR
from dicehall_server.storage.live.sqlite.store import SqliteStore


@pytest.fixture
async def process(tmp_path, clock):
    store = SqliteStore(tmp_path / "store.db", clock)

    async def start(fit=lambda: True):
        outages = Outages(store, clock, fit)
        await outages.begin()
        return outages

    yield start
    await store.close()


def hours_owed(outages, began, deadline):
    turn = SimpleNamespace(active_at=began, need_table=lambda: SimpleNamespace(deadline=deadline))
    return round(outages.owed(turn) / HOUR, 1)


async def test_a_turn_is_owed_the_outages_that_fell_within_it(process, clock):
    start, running = clock.now(), await process()
    for served, lost in ((1, 2), (2, 240), (20, 5)):
        clock.advance(served * 3600)
        await running.mark()
        clock.advance(lost * 3600)
        running = await process()
    assert hours_owed(running, start, start + HOUR // 2) == 0
    assert hours_owed(running, start, start + 2 * HOUR) == 2
    assert hours_owed(running, start, start + 4 * HOUR) == 242
    assert hours_owed(running, start + 4 * HOUR, start + 4 * HOUR + DAY) == 245


async def test_one_process_that_restarts_beside_another_is_no_outage(process, clock):
    start, staying = clock.now(), await process()
    clock.advance(3600)
    await staying.mark()
    assert hours_owed(await process(), start, start + DAY) == 0


async def test_nothing_is_decided_while_an_outage_lasts(process, clock):
    fit = [True]
    start, outages = clock.now(), await process(lambda: fit[0])
    assert outages.up_to_date()
    fit[0] = False
    clock.advance(3600)
    await outages.mark()
    assert not outages.up_to_date()
    assert hours_owed(await process(), start, start + DAY) == 1
