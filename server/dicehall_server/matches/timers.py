"""Wakes rooms when they fall due. Due times are stored, so any process can step in, and twice is harmless."""

import asyncio
import logging
from functools import partial

from dicehall_server.matches.due_actions import DueActions
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.runtime.clock import SECOND, Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.live.store import Store

log = logging.getLogger(__name__)

# The process that appended fires on time, others with a socket wait, and the sweep waits longer.
# SWEEP_WAIT and SWEEP_SECONDS together stay under the lateness at which a deadline restarts.
PEER_WAIT = 400
SWEEP_WAIT = 750
SWEEP_SECONDS = 0.5
SWEEP_SIZE = 256
SOON = 20 * SECOND
"""A room that falls due within this stays in memory, even with no socket."""


class Timers:
    def __init__(self, rooms: Rooms, actions: DueActions, store: Store, tasks: Tasks, clock: Clock) -> None:
        self._rooms, self._actions, self._store, self._tasks = rooms, actions, store, tasks
        self._clock = clock
        self._peer_wait = PEER_WAIT if store.peers.shared else 0
        self._alarms: dict[Room, tuple[int, asyncio.Handle]] = {}
        self._acting: set[Room] = set()
        rooms.attend, rooms.let_go = self.attend, self._let_go

    def attend(self, room: Room) -> None:
        """An alarm that is too early is left to ring and be set again, which costs less than moving it."""
        at = self._time(room)
        alarm = self._alarms.get(room)
        if at is None or (alarm and alarm[0] <= at) or room in self._acting:
            return
        if alarm:
            alarm[1].cancel()
        self._alarms[room] = at, self._clock.call_at(at, partial(self._ring, room))

    async def sweep(self) -> None:
        """Look after the overdue matches that nobody holds."""
        while True:
            now = self._clock.now()
            matches = await self._store.overdue(now - SWEEP_WAIT, now + SECOND, SWEEP_SIZE)
            await asyncio.gather(*map(self._adopt, matches), return_exceptions=True)
            if len(matches) < SWEEP_SIZE // 4:
                return

    async def _adopt(self, match: str) -> None:
        room = await self._rooms.open(match)
        if room.due is None or room.due > self._clock.now():
            room.refile()
        else:
            self._start(room)

    def _time(self, room: Room) -> int | None:
        due = self._actions.due(room)
        return due if due is None or room.wrote_last else due + self._peer_wait

    def _ring(self, room: Room) -> None:
        del self._alarms[room]
        at = self._time(room)
        if at is not None and at <= self._clock.now():
            self._start(room)
        elif room.wrote_last or room.audience:
            self.attend(room)

    def _start(self, room: Room) -> None:
        if room not in self._acting:
            self._acting.add(room)
            self._tasks.spawn(self._perform(room))

    async def _perform(self, room: Room) -> None:
        try:
            await self._actions.perform(room)
        except Unavailable:
            await asyncio.sleep(0.5)
        except Exception:
            log.exception("Could not act for a match that is due")
            await asyncio.sleep(5)
        self._acting.remove(room)
        self.attend(room)

    def _let_go(self, room: Room) -> bool:
        alarm = self._alarms.get(room)
        if room in self._acting or (alarm and room.wrote_last and alarm[0] < self._clock.now() + SOON):
            return False
        if alarm:
            self._alarms.pop(room)[1].cancel()
        return True
