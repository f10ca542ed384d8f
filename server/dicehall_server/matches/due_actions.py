"""What the server does for a match when it falls due: time out, play a bot, expire, settle, rematch."""

import random
from collections.abc import Awaitable, Callable
from functools import partial

from dicehall_engine import facts
from dicehall_engine.table import Table, bot_token
from dicehall_server.matches.records import Agreed, Entry, Keep, Settled
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import new_match_id
from dicehall_server.matches.schedule import LONGEST_LOG, Schedule
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime import metrics
from dicehall_server.storage.health import Health

TOO_LATE = 2000
"""A deadline that is found this many milliseconds late was missed by us, not by the player."""

Step = Callable[[Room], Awaitable[None]]
"""Any process may run it, more than once."""


class DueActions:
    def __init__(self, schedule: Schedule, health: Health, settle: Step, rematch: Step, keep: Step) -> None:
        self._schedule, self._health = schedule, health
        self._settle, self._rematch, self._keep = settle, rematch, keep

    def due(self, room: Room) -> int | None:
        """As stored, except that a held first turn is due as soon as everyone is connected."""
        table = room.state.table
        if table and table.seating.held and not table.seating.over and _all_here(room, table):
            return 0
        return room.due

    async def perform(self, room: Room) -> None:
        state = room.state
        if state.status == "finished" and not state.settled:
            await self._settle(room)
            if await room.ask(lambda state, now: _settled(state)):
                metrics.matches_finished.inc()
        elif state.agreed:
            await self._rematch(room)
        else:
            chosen: list[Entry | None] = []
            if await room.ask(partial(self._judge, room, chosen)):
                await self._follow_up(room, state, chosen[-1])

    async def _follow_up(self, room: Room, before: MatchState, entry: Entry | None) -> None:
        if isinstance(entry, facts.Roll | facts.Move) and entry.by == facts.TIMEOUT:
            metrics.timeouts.inc()
        elif isinstance(entry, facts.StartClock) and not before.need_table().seating.held:
            metrics.clock_restarts.inc()
        elif isinstance(entry, Keep):
            await self._keep(room)

    def _judge(self, room: Room, chosen: list[Entry | None], state: MatchState, now: int) -> Entry | None:
        due = self.due(room)
        entry = None if due is None or now < due else self._entry(room, state.need_table(), now)
        chosen.append(entry)
        return entry

    def _entry(self, room: Room, table: Table, now: int) -> Entry | None:
        state, seating = room.state, table.seating
        if seating.status == "finished":
            return Agreed(new_match_id(), seating.rematch) if state.settled and not state.agreed else None
        if state.length >= LONGEST_LOG:
            return facts.Close()
        if seating.status == "waiting":
            away = room.audience.presence.away(seating)
            since = now - self._schedule.lobby // 10
            wanted = any(
                seat not in away or self._outage(room, table, seat, since) for seat in seating.humans
            )
            return Keep() if wanted else facts.Close()
        if seating.held:
            return facts.StartClock()
        if table.deadline is not None:
            began = table.deadline - int(table.setup.turn_seconds * 1000)
            if now - table.deadline > TOO_LATE or self._outage(room, table, table.position.seat, began):
                return facts.StartClock()
            return _decide(state, table, facts.TIMEOUT)
        if table.unattended and not seating.paused:
            return _decide(state, table, facts.AUTO)
        return facts.Close()

    def _outage(self, room: Room, table: Table, seat: int, since: int) -> bool:
        """Whether a fault of ours may have kept this seat's player out, at any moment since a time."""
        cut_off_at = room.audience.presence.cut_off_at(table.seating.occupant(seat).id)
        return max(self._health.troubled_at(), cut_off_at) > since


def _all_here(room: Room, table: Table) -> bool:
    away = room.audience.presence.away(table.seating)
    return not any(seat in away for seat in table.seating.humans)


def _settled(state: MatchState) -> Settled | None:
    return Settled() if state.status == "finished" and not state.settled else None


def _decide(state: MatchState, table: Table, by: str) -> facts.Fact:
    if table.position.movable:
        return facts.Move(bot_token(table, random.random), by)
    return state.roll("", by)
