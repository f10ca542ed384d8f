"""Leaving strangers in the middle of a public match. Whoever makes a habit of it waits before queueing."""

import contextlib
from math import ceil

from sqlalchemy import Connection, func, select

from dicehall_engine import Refusal
from dicehall_server.matches.room import Room
from dicehall_server.moderation.tables import walkouts
from dicehall_server.runtime.clock import DAY, MINUTE, SECOND, Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Address
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into
from dicehall_server.storage.health import Health
from dicehall_server.storage.live.peers import Peers

FREE = 2
"""In a day."""
WAITS = (2 * MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE)
EXCUSED = 2 * MINUTE
"""For this long after a fault of ours, leaving may be our doing."""

_row = walkouts.c


def recent_walkouts(connection: Connection, player: str, now: int) -> tuple[int, int | None]:
    """How many there were in the last day, and until when they keep the player waiting, if they do."""
    query = select(func.count(), func.max(_row.at)).where(_row.player_id == player, _row.at > now - DAY)
    count, last = connection.execute(query).one()
    until = last + WAITS[min(count - FREE, len(WAITS)) - 1] if count > FREE else 0
    return count, until if until > now else None


class Walkouts:
    def __init__(self, database: Database, health: Health, peers: Peers, clock: Clock) -> None:
        self._database, self._health, self._peers, self._clock = database, health, peers, clock

    async def note(self, player: str, room: Room) -> None:
        """The player has just left. It counts only if someone is still there to mind."""
        state, now = room.state, self._clock.now()
        table = state.need_table()
        seating = table.seating
        gave_up = any(seating.occupant(seat).id == player for seat in state.forfeited)
        minded = any(not seating.occupant(seat).auto and seat not in state.placed for seat in seating.humans)
        excused = now - max(self._health.troubled_at(), self._peers.any_troubled_at()) < EXCUSED
        if state.origin.kind != "queue" or not gave_up or not minded or excused:
            return
        walkout = {"player_id": player, "match_id": room.id, "at": now}
        with contextlib.suppress(Unavailable):
            await self._database.write(
                lambda db: db.execute(insert_into(db, walkouts).on_conflict_do_nothing(), walkout)
            )

    async def check(self, player: str, address: Address) -> None:
        if address.exempt:
            return
        now = self._clock.now()
        count, until = await self._database.read(lambda db: recent_walkouts(db, player, now))
        if until:
            raise Refusal(
                "rate_limited",
                f"You have left {count} public matches early in the last day. "
                f"You can queue again in {ceil((until - now) / SECOND)} s.",
                {"key": "walkouts", "values": {"count": count, "until": until}},
            )

    async def of(self, player: str) -> list[dict[str, object]]:
        query = select(_row.match_id.label("match"), _row.at).where(_row.player_id == player)
        return await self._database.read(lambda db: [dict(row) for row in db.execute(query).mappings()])

    async def purge(self) -> None:
        old = walkouts.delete().where(_row.at <= self._clock.now() - DAY)
        await self._database.write(lambda connection: connection.execute(old))
