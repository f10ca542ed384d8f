"""The whole site's figures, now and over the last day, from what each server has written down."""

from msgspec import Struct
from sqlalchemy import Connection, func, select

from dicehall_server.moderation.reports import OPEN_REPORTS
from dicehall_server.moderation.tables import period_figures, process_figures
from dicehall_server.runtime.clock import DAY, MINUTE, SECOND, Clock
from dicehall_server.storage.database.database import Database

PERIOD = 15 * MINUTE
SAMPLE_SECONDS = 5
STALE = 3 * SAMPLE_SECONDS * SECOND


class Present(Struct):
    servers: int
    online: int
    matches: int
    waiting: int


class Period(Struct):
    start: int
    online: int
    """The most at once, as is `matches`."""
    matches: int
    wait_seconds: float | None
    """The mean of those who were seated from a queue."""
    errors: int


class Figures(Struct):
    now: int
    present: Present
    open_reports: int
    period: int
    day: list[Period]
    """A period in which no server ran is missing."""


def present(connection: Connection, now: int) -> Present:
    """People are counted by each server, and every server sees all matches and queues."""
    row = process_figures.c
    totals = select(func.count(), func.sum(row.online), func.max(row.matches), func.max(row.waiting))
    return Present(*(int(each or 0) for each in connection.execute(totals.where(row.at > now - STALE)).one()))


class Overview:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def figures(self) -> Figures:
        now, start = self._clock.now(), period_figures.c.start
        query = period_figures.select().where(start > now - DAY).order_by(start)

        def work(connection: Connection) -> Figures:
            day = [
                Period(
                    row.start,
                    row.online,
                    row.matches,
                    round(row.waited / row.waits / SECOND, 1) if row.waits else None,
                    row.errors,
                )
                for row in connection.execute(query)
            ]
            return Figures(
                now, present(connection, now), connection.execute(OPEN_REPORTS).scalar_one(), PERIOD, day
            )

        return await self._database.read(work)
