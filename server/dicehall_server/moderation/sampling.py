"""Writes down one server's share of the overview's figures."""

import asyncio
import logging

from prometheus_client.metrics import MetricWrapperBase
from sqlalchemy import Connection, case, select

from dicehall_server.moderation.overview import PERIOD, present
from dicehall_server.moderation.tables import period_figures, process_figures
from dicehall_server.runtime import metrics
from dicehall_server.runtime.clock import DAY, SECOND, Clock
from dicehall_server.seating.queueing import Queueing
from dicehall_server.seating.roster import Roster
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into
from dicehall_server.storage.live.store import Store

_process, _period = process_figures.c, period_figures.c


class Crashes(logging.Handler):
    """Counts the errors that are logged with a traceback. Those of storage have counters of their own."""

    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += record.exc_info is not None


_crashes = Crashes(logging.ERROR)


class Sampling:
    def __init__(
        self, database: Database, store: Store, roster: Roster, queueing: Queueing, clock: Clock
    ) -> None:
        self._database, self._store, self._roster = database, store, roster
        self._queueing, self._clock = queueing, clock
        self._turn = asyncio.Lock()
        self._written = _running_totals()
        logging.getLogger().addHandler(_crashes)

    async def sample(self) -> None:
        """What is counted during an outage is written once it is over."""
        async with self._turn:
            peers, totals = self._store.peers, _running_totals()
            others = await self._database.read(lambda db: list(db.scalars(select(_process.process))))
            gone = set(others) - set(await peers.living(others))
            own = {
                "at": self._clock.now(),
                "online": len(self._roster),
                "matches": await self._store.count_open(),
            }
            own["waiting"] = sum(count for _, count in await self._queueing.counts())
            added = {name: totals[name] - self._written[name] for name in totals}

            def work(connection: Connection) -> None:
                insert = insert_into(connection, process_figures).values(process=peers.process, **own)
                connection.execute(insert.on_conflict_do_update(index_elements=["process"], set_=own))
                _add_to_period(connection, own["at"], added)

            if gone:
                await self._database.write(
                    lambda db: db.execute(process_figures.delete().where(_process.process.in_(gone)))
                )
            await self._database.write(work)
            self._written = totals

    async def purge(self) -> None:
        old = period_figures.delete().where(_period.start < self._clock.now() - 2 * DAY)
        await self._database.write(lambda connection: connection.execute(old))


def _add_to_period(connection: Connection, now: int, added: dict[str, int]) -> None:
    site = present(connection, now)
    peaks = {"online": site.online, "matches": site.matches}
    changes = {name: case((_period[name] < peak, peak), else_=_period[name]) for name, peak in peaks.items()}
    insert = insert_into(connection, period_figures).values(start=now - now % PERIOD, **peaks, **added)
    sums = {name: _period[name] + count for name, count in added.items()}
    connection.execute(insert.on_conflict_do_update(index_elements=["start"], set_=changes | sums))


def _running_totals() -> dict[str, int]:
    failures = _value(metrics.store_errors, "_total") + _value(metrics.database_errors, "_total")
    return {
        "waits": int(_value(metrics.queue_wait, "_count")),
        "waited": int(_value(metrics.queue_wait, "_sum") * SECOND),
        "errors": int(failures) + _crashes.count,
    }


def _value(metric: MetricWrapperBase, suffix: str) -> float:
    """This process's own, even where several workers share `/metrics`."""
    return sum(
        each.value for family in metric.collect() for each in family.samples if each.name.endswith(suffix)
    )
