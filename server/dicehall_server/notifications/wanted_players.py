"""Tells those who asked for it that someone is waiting in a public queue."""

from urllib.parse import urlencode

from sqlalchemy import Connection, select

from dicehall_server.notifications.kinds import PLAYER_WAITING
from dicehall_server.notifications.notifier import Notifier
from dicehall_server.notifications.tables import push_devices
from dicehall_server.runtime.clock import HOUR, MINUTE, Clock
from dicehall_server.seating.claims import Claims
from dicehall_server.seating.queueing import Queueing
from dicehall_server.storage.database.database import Database
from dicehall_server.wire.replies import Wanted

LOOK_SECONDS = 2
INVITED_AT_ONCE = 10
"""In a minute, from one process: a table needs only a few, and the rest would come for nothing."""


class WantedPlayers:
    def __init__(
        self, database: Database, queueing: Queueing, claims: Claims, notifier: Notifier, clock: Clock
    ) -> None:
        self._database, self._queueing, self._claims = database, queueing, claims
        self._notifier, self._clock = notifier, clock
        self._seen: list[Wanted] = []
        self._resting_until = 0

    async def look(self) -> None:
        """Only a queue that was also waiting at the last look counts, since most fill by themselves."""
        before, self._seen = self._seen, [wanted for wanted, _ in await self._queueing.counts()]
        wanted, now = next((each for each in self._seen if each in before), None), self._clock.now()
        if wanted is None or now < self._resting_until:
            return
        self._resting_until = now + MINUTE
        options = {name: str(value).lower() for name, value in wanted.options.items()}
        path = f"/queue/{wanted.game}?{urlencode({'players': wanted.players} | options)}"
        for player in await self._database.write(lambda connection: _next_in_line(connection, now)):
            standing = await self._claims.standing(player)
            if not standing.wait and not standing.playing:
                self._notifier.notify(player, PLAYER_WAITING, path, game=wanted.game)


def _next_in_line(connection: Connection, now: int) -> set[str]:
    """Those whose last invitation is oldest. Nobody gets two in an hour."""
    column = push_devices.c
    query = select(column.player_id).where(column.invite_after <= now).order_by(column.invite_after)
    players = set(connection.scalars(query.limit(INVITED_AT_ONCE).with_for_update(skip_locked=True)))
    theirs = column.player_id.in_(players) & column.invite_after.is_not(None)
    connection.execute(push_devices.update().where(theirs), {"invite_after": now + HOUR})
    return players
