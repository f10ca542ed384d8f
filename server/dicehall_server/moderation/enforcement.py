"""Makes suspensions hold in one server. It keeps them in memory, so they hold without the database too."""

import asyncio
import contextlib
from datetime import UTC, datetime

from dicehall_engine import Refusal
from dicehall_server.moderation.audit import Entry
from dicehall_server.moderation.sanctions import Suspension, in_force
from dicehall_server.runtime.clock import DAY, SECOND, Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.leaving import Leaving
from dicehall_server.seating.roster import Roster
from dicehall_server.storage.database.database import Database
from dicehall_server.wire import replies


class Enforcement:
    def __init__(
        self, database: Database, roster: Roster, leaving: Leaving, tasks: Tasks, clock: Clock
    ) -> None:
        self._database, self._roster, self._leaving = database, roster, leaving
        self._tasks, self._clock = tasks, clock
        self._known: dict[str, Suspension] = {}

    async def start(self) -> None:
        now = self._clock.now()
        self._known = await self._database.read(lambda connection: in_force(connection, now))
        for player, suspension in self._known.items():
            # It may have been made while no server ran.
            if now - suspension.since < DAY:
                self._tasks.spawn_in_turn(self._unseat(player))

    def suspended(self, player: str) -> bool:
        suspension = self._known.get(player)
        return suspension is not None and suspension.holds(self._clock.now())

    async def check(self, player: str) -> None:
        """Refuses a suspended player. It asks the database only about those, in case of a fresh lift."""
        if self.suspended(player):
            with contextlib.suppress(Unavailable):
                if not await self._read(player):
                    return
            if suspension := self._known.get(player):
                raise refusal(suspension)

    async def hear(self, entry: Entry) -> None:
        player = entry.player
        if player is None or entry.action not in ("suspend", "lift"):
            return
        if suspension := await self._read(player):
            self._known[player] = suspension
            self._tasks.spawn(self._expel(player, refusal(suspension)))
        else:
            self._known.pop(player, None)

    async def _read(self, player: str) -> Suspension | None:
        now = self._clock.now()
        return (await self._database.read(lambda connection: in_force(connection, now, [player]))).get(player)

    async def _expel(self, id: str, why: Refusal) -> None:
        player = self._roster.enter(id)
        try:
            # A hello or a join that is under way ends first, and is then undone with the rest.
            async with player.lock:
                player.send(replies.Error(why.code, why.message, reason=why.reason))
                for socket in list(player.sockets):
                    socket.link.close(replies.NOT_ALLOWED, "This account is suspended.")
        finally:
            self._roster.exit(player)
        await self._unseat(id)

    async def _unseat(self, player: str) -> None:
        while self.suspended(player):
            with contextlib.suppress(Unavailable):
                await self._leaving.unseat(player)
                return
            await asyncio.sleep(1)


def refusal(suspension: Suspension) -> Refusal:
    values: dict[str, object] = {"reason": suspension.reason}
    ending = ""
    if suspension.until:
        values["until"] = suspension.until
        ending = f" until {datetime.fromtimestamp(suspension.until / SECOND, UTC):%Y-%m-%d %H:%M} UTC"
    message = f"This account is suspended{ending}. The reason given: {suspension.reason}"
    return Refusal("suspended", message, {"key": "suspended", "values": values})
