"""Has each finished table of Ludo judged, in the background, for the prize that no luck decides."""

from collections.abc import Awaitable, Callable
from functools import partial

from sqlalchemy import Connection, select

from dicehall_server.runtime.clock import MINUTE, Clock
from dicehall_server.runtime.events import Notice
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.database.database import Database
from dicehall_server.tournaments import records
from dicehall_server.tournaments.tables import tournament_tables

BATCH, LEASE = 10, MINUTE

_table = tournament_tables.c


class BestPlay:
    def __init__(
        self,
        database: Database,
        losses: Callable[[str], Awaitable[list[float | None]]],
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        self._database, self._losses, self._tasks, self._clock = database, losses, tasks, clock
        self._wanted = self._busy = False
        self.changed: Notice[[str]] = Notice()

    def look(self) -> None:
        self._wanted = True
        if not self._busy:
            self._busy = True
            self._tasks.spawn(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._wanted:
                self._wanted = False
                if code := await self._database.read(self._waiting):
                    matches = await self._database.write(partial(self._lease, code))
                    judged = {match: await self._losses(match) for match in matches}
                    await self._database.write(partial(self._keep, code, judged))
                    self.changed.publish(code)
                    self._wanted = True
        finally:
            self._busy = False

    def _waiting(self, connection: Connection) -> str | None:
        query = select(_table.code).where(_table.judge_at <= self._clock.now()).order_by(_table.judge_at)
        code: str | None = connection.scalar(query.limit(1))
        return code

    def _lease(self, code: str, connection: Connection) -> list[str]:
        now = self._clock.now()
        records.find(connection, code, lock=True)
        due = select(_table.match_id).where(_table.code == code, _table.judge_at <= now).limit(BATCH)
        matches = list(connection.scalars(due))
        theirs = tournament_tables.update().where(_table.code == code, _table.match_id.in_(matches))
        connection.execute(theirs, {"judge_at": now + LEASE})
        return matches

    def _keep(self, code: str, judged: dict[str, list[float | None]], connection: Connection) -> None:
        if judged and (locked := records.find(connection, code, lock=True)):
            for match, losses in judged.items():
                table = tournament_tables.update().where(_table.code == code, _table.match_id == match)
                connection.execute(table, {"losses": losses, "judge_at": None})
            records.save(connection, locked, self._clock.now())
