"""Moves tournaments on. Due times are stored, so any process can step in, and twice is harmless."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection, select

from dicehall_server.runtime.clock import SECOND, Clock
from dicehall_server.runtime.events import Notice
from dicehall_server.runtime.failures import Unavailable, Withheld
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.health import Health
from dicehall_server.storage.live.peers import Peers
from dicehall_server.tournaments import records
from dicehall_server.tournaments.rounds import move_on
from dicehall_server.tournaments.tables import tournaments
from dicehall_server.tournaments.visits import Visit, Visits, prepare

log = logging.getLogger(__name__)

TOPIC = "tournaments"
LEASE = 3 * SECOND
ROLL_CALL = 2 * SECOND
"""After seating, when those with no socket are put on auto-play."""
REVISIT = 10 * SECOND
"""In a last lap, in case the live store has lost a table or its call."""
IDLE_LOOK, ACTIVE_LOOK = 30 * SECOND, 2 * SECOND
"""Between looks for what another process left undone: with no tournament in play, and with one."""
AT_ONCE = 50

_row = tournaments.c


class Director:
    def __init__(
        self,
        database: Database,
        visits: Visits,
        withheld: Callable[[], Withheld | None],
        health: Health,
        peers: Peers,
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        self._database, self._visits, self._withheld = database, visits, withheld
        self._health, self._peers, self._tasks, self._clock = health, peers, tasks, clock
        self._woken = asyncio.Event()
        self._working: set[str] = set()
        self.changed: Notice[[str]] = Notice()
        """With the code of a tournament that this process has changed."""
        self.seated: Notice[[Visit]] = Notice()
        """A round's tables have opened."""
        self.looked: Notice[[]] = Notice()
        peers.listen(TOPIC, lambda process, message: self.wake())

    def wake(self) -> None:
        self._woken.set()

    def attend(self, code: str, everywhere: bool = False) -> None:
        """After a change. One that starts a tournament is told `everywhere`, so that others stand by."""
        self.changed.publish(code)
        self.wake()
        if everywhere:
            self._peers.tell(TOPIC, b"!")

    async def keep_watch(self) -> None:
        """One look, and the wait until the next."""
        self._woken.clear()
        try:
            again = await self._look()
        except Unavailable:
            again = self._clock.now() + ACTIVE_LOOK
        alarm = self._clock.call_at(again, self.wake)
        try:
            await self._woken.wait()
        finally:
            alarm.cancel()

    async def _look(self) -> int:
        query = select(_row.code, _row.due, _row.status).where(_row.due.is_not(None)).order_by(_row.due)
        rows = await self._database.read(lambda connection: connection.execute(query.limit(AT_ONCE)).all())
        now = self._clock.now()
        for code, due, _ in rows:
            if due <= now and code not in self._working:
                self._working.add(code)
                self._tasks.spawn(self._work(code))
        self.looked.publish()
        active = self._peers.shared and any(row.status == "playing" for row in rows)
        return min(
            [now + (ACTIVE_LOOK if active else IDLE_LOOK), *(row.due for row in rows if row.due > now)]
        )

    async def _work(self, code: str) -> None:
        try:
            withheld = self._withheld() is not None
            troubled_at = max(self._health.troubled_at(), self._peers.any_troubled_at())
            visit = await self._database.write(
                partial(self._begin, code, withheld, troubled_at), durable=True
            )
            self.changed.publish(code)
            if visit:
                await self._visits.make(visit)
                if await self._database.write(partial(self._end, visit)):
                    self.seated.publish(visit)
        except Exception as error:
            if not isinstance(error, Unavailable):
                log.exception("Could not move a tournament on")
            await asyncio.sleep(1)
        finally:
            self._working.remove(code)
            self.wake()

    def _begin(self, code: str, withheld: bool, troubled_at: int, connection: Connection) -> Visit | None:
        locked, now = records.find(connection, code, lock=True), self._clock.now()
        if locked is None or locked.progress.due is None or locked.progress.due > now:
            return None
        progress, before = locked.progress, replace(locked.progress)
        move_on(connection, locked, now, withheld)
        shown = progress != before
        if progress.visit_at is not None:
            # Someone whom a fault of ours has cut off is not absent.
            progress.visit_at = max(progress.visit_at, troubled_at + ROLL_CALL)
        visiting = progress.in_round and progress.due is not None and progress.due <= now
        roll_call = progress.visit_at is not None and progress.visit_at <= now
        first = not (progress.seated or progress.busy_until)
        if visiting:
            progress.busy_until = now + LEASE
        records.save(connection, locked, now, shown)
        return prepare(connection, locked, roll_call, first) if visiting else None

    def _end(self, visit: Visit, connection: Connection) -> bool:
        """Whether this visit was the first to find all of its round seated."""
        locked, now = records.read(connection, visit.tournament.code, lock=True), self._clock.now()
        progress, began = locked.progress, visit.tournament.progress
        if progress.round != began.round:
            return False
        first = not progress.seated
        # This may go back, if a slow visit has undone a later one. The tables are then visited again.
        progress.obeyed, progress.busy_until, progress.seated = began.orders, 0, True
        if first:
            progress.visit_at = now + ROLL_CALL
        elif visit.roll_call or progress.visit_at is None:
            progress.visit_at = now + REVISIT if progress.phase == "last_lap" else None
        records.save(connection, locked, now, shown=False)
        return first
