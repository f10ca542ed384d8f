"""What the server does for a match when it falls due: time out, play a bot, expire, settle, rematch."""

from functools import partial

from dicehall_engine import facts
from dicehall_engine.table import Table
from dicehall_server.matches.events import MatchEvents
from dicehall_server.matches.outages import Outages
from dicehall_server.matches.pondering import Pondering, Thought, token_for
from dicehall_server.matches.records import Agreed, Entry, Keep, Settled
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import new_match_id
from dicehall_server.matches.schedule import LONGEST_LOG, Schedule
from dicehall_server.matches.state import MatchState
from dicehall_server.matches.unobserved import Unobserved
from dicehall_server.runtime import metrics
from dicehall_server.runtime.clock import DAY, SECOND, Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.health import Health

TOO_LATE = 2000
"""A deadline that is found this many milliseconds late was missed by us, not by the player."""
FORGOTTEN = 14 * DAY
"""A slow match closes after deadlines of this length in a row, if each of its players has missed one."""


class DueActions:
    def __init__(
        self,
        schedule: Schedule,
        health: Health,
        outages: Outages,
        unobserved: Unobserved,
        pondering: Pondering,
        events: MatchEvents,
        clock: Clock,
    ) -> None:
        self._schedule, self._health, self._unobserved = schedule, health, unobserved
        self._outages, self._pondering, self._events, self._clock = outages, pondering, events, clock

    def due(self, room: Room) -> int | None:
        """As stored, except where the stored time could not know better than at once."""
        state = room.state
        table = state.table
        if table is None or table.seating.status != "playing":
            return room.due
        if table.seating.held:
            return 0 if _all_here(room, table) else room.due
        if state.resting:
            return 0 if room.audience.presence.anyone else room.due
        if table.setup.slow and table.deadline is not None:
            return 0 if self._outages.owed(state) else room.due
        # The time was set back while no server ran, and what is stored would wait for it to come round.
        if state.shown_at - TOO_LATE > self._clock.now() and (table.deadline or _plays_itself(table)):
            return 0
        return room.due

    async def perform(self, room: Room) -> None:
        state = room.state
        if self._schedule.unsettled(state):
            self._unobserved.forget(room)
            await self._events.ended.run(room)
            if await room.ask(lambda state, now: Settled() if self._schedule.unsettled(state) else None):
                metrics.matches_finished.inc(state.status == "finished")
        elif state.rematch_pending:
            await self._events.rematch_agreed.run(room)
        elif state.settled and not state.voting:
            if room.due is not None and room.due <= self._clock.now():
                await self._events.leaving_live_store.run(room)
                await room.drop_log(state)
        else:
            chosen: list[Entry | None] = []
            thought = await self._pondering.think(room.id, state.table)
            if await room.ask(partial(self._judge, room, thought, chosen)):
                await self._follow_up(room, state, chosen[-1])

    async def _follow_up(self, room: Room, before: MatchState, entry: Entry | None) -> None:
        if isinstance(entry, facts.Roll | facts.Move) and entry.by == facts.TIMEOUT:
            metrics.timeouts.inc()
        elif isinstance(entry, facts.StartClock | facts.ExtendClock) and not before.need_table().seating.held:
            metrics.clock_restarts.inc()
        elif isinstance(entry, Keep):
            await self._events.still_wanted.run(room)

    def _judge(
        self, room: Room, thought: Thought, chosen: list[Entry | None], state: MatchState, now: int
    ) -> Entry | None:
        due = self.due(room)
        entry = None if due is None or now < due else self._entry(room, state.need_table(), thought, now)
        chosen.append(entry)
        return entry

    def _entry(self, room: Room, table: Table, thought: Thought, now: int) -> Entry | None:
        state, seating = room.state, table.seating
        if seating.over:
            return Agreed(new_match_id(), seating.rematch) if state.settled and state.voting else None
        if state.length >= LONGEST_LOG:
            return facts.Close()
        if seating.status == "waiting":
            away = room.audience.presence.away(seating)
            since = now - self._schedule.lobby // 10
            wanted = room.audience.presence.host_is_here(seating) or any(
                seat not in away or self._outage(room, table, seat, since) for seat in seating.humans
            )
            return Keep() if wanted else facts.Close()
        if seating.held:
            return facts.StartClock()
        if table.deadline is not None and table.setup.slow:
            return self._slow_deadline(state, table)
        if table.deadline is not None:
            began = table.deadline - int(table.seconds * 1000)
            on_time = 0 <= now - table.deadline <= TOO_LATE
            if not on_time or self._outage(room, table, table.position.seat, began):
                return facts.StartClock()
            return _decide(state, table, facts.TIMEOUT)
        if table.setup.fixture and _plays_itself(table):
            playing = seating.last_lap or self._unobserved.may_play(room, now)
            return _decide(state, table, facts.AUTO, thought) if playing else Keep(resting=True)
        if not _plays_itself(table) or (state.resting and not room.audience.presence.anyone):
            return facts.Close()
        if self._unobserved.may_play(room, now):
            return _decide(state, table, facts.AUTO, thought)
        return Keep(resting=True) if seating.humans else facts.Close()

    def _slow_deadline(self, state: MatchState, table: Table) -> facts.Fact:
        if not self._outages.up_to_date():
            raise Unavailable
        if owed := self._outages.owed(state):
            return facts.ExtendClock(owed)
        racing = set(table.seating.humans) - state.placed
        if racing <= set(state.missed) and len(state.missed) * table.setup.turn_seconds * SECOND >= FORGOTTEN:
            return facts.Close()
        return _decide(state, table, facts.TIMEOUT)

    def _outage(self, room: Room, table: Table, seat: int, since: int) -> bool:
        """Whether a fault of ours may have kept this seat's player out, at any moment since a time."""
        cut_off_at = room.audience.presence.cut_off_at(table.seating.occupant(seat).player)
        return max(self._health.troubled_at(), cut_off_at) > since


def _plays_itself(table: Table) -> bool:
    return table.unattended and not table.seating.paused


def _all_here(room: Room, table: Table) -> bool:
    away = room.audience.presence.away(table.seating)
    return not any(seat in away for seat in table.seating.humans)


def _decide(state: MatchState, table: Table, by: str, thought: Thought | None = None) -> facts.Fact:
    if table.position.movable:
        return facts.Move(token_for(table, thought or {}), by)
    return state.roll("", by)
