"""The rooms in this process: finding them, following them, and letting them go."""

import asyncio
import re
import secrets
from collections.abc import Callable
from functools import partial

from dicehall_engine import Refusal
from dicehall_server.matches.bookmarks import Bookmarks
from dicehall_server.matches.events import MatchEvents
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.presence import NOTE, Note
from dicehall_server.matches.room import ArchivedLogs, Room, Services
from dicehall_server.matches.schedule import Schedule
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.storage.live.peers import APPENDED, MISSED
from dicehall_server.storage.live.store import Store
from dicehall_server.wire import replies

RELAY = b"R"
"""Starts a message that is for the audience as it stands, such as an emote."""

LINGER_TICKS = 5
"""Seconds that a room with no socket stays, in case someone is reconnecting."""
POLL_TICKS = 10
"""Seconds of quiet after which a followed room reads the log, in case a hint was lost."""

_MATCH_ID = re.compile(r"[0-9a-f]{24}")


def new_match_id() -> str:
    return secrets.token_hex(12)


class Rooms:
    def __init__(
        self,
        store: Store,
        archive: ArchivedLogs | None,
        schedule: Schedule,
        events: MatchEvents,
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        self._events, self._clock = events, clock
        self._store, self._peers, self._tasks = store, store.peers, tasks
        self.bookmarks = Bookmarks(store, min(schedule.idle, schedule.keep))
        self._services = Services(
            store, archive, clock, schedule, tasks, self.bookmarks, self._changed, events.vetoes
        )
        self._rooms: dict[str, Room] = {}
        self._listening: set[str] = set()
        self.listing_changes = 0
        self.attend: Callable[[Room], None] = lambda room: None
        """Called when a room that this process looks after may have a new due time."""
        self.let_go: Callable[[Room], bool] = lambda room: True
        """Asked before a room is dropped."""
        self._peers.on_change = self._peers_changed

    def __len__(self) -> int:
        return len(self._rooms)

    def room(self, match: str, new: bool = False) -> Room:
        """A room whose state may be behind. A `new` one is taken to have an empty log."""
        room = self._rooms.get(match)
        if room is None:
            room = self._rooms[match] = Room(match, self._services, unread=not new)
        return room

    async def open(self, match: str) -> Room:
        """A room that is up to date. Its state has no table if there is no such match."""
        room = self.room(match)
        if self._peers.shared and match not in self._listening:
            await asyncio.gather(room.refresh(), room.audience.presence.load())
        else:
            await room.refresh()
        return room

    async def find(self, match: str) -> Room:
        """As `open`, for an id that came from a client."""
        if not _MATCH_ID.fullmatch(match):
            raise Refusal("not_found", "That is not the id of a match.")
        held = self._rooms.get(match)
        if (
            held
            and held.state.over
            and self._clock.now() > held.state.shown_at + self._services.schedule.keep
        ):
            # Or else a match that is asked for often enough would be served for ever.
            held.stale = True
        room = await self.open(match)
        if not room.state.length and not room.busy:
            room.idle_ticks = LINGER_TICKS
        room.state.need_table()
        return room

    def follow(self, follower: Follower, room: Room) -> None:
        if follower.closed:
            return
        if follower.room is not room:
            self.unfollow(follower)
        room.audience.add(follower)
        follower.room = room
        if self._peers.shared and room.id not in self._listening:
            self._listening.add(room.id)
            self._peers.listen(room.id, partial(self._hear, room))
        self._recount(room)
        presence, message = room.audience.presence, self._presence(room)
        follower.link.send(message)
        if len(room.audience) == 1:
            presence.announced = message
        elif message != presence.announced:
            # The newcomer now knows something else than the others, whatever the next count finds.
            presence.announced = b""
        self.attend(room)

    def unfollow(self, follower: Follower) -> None:
        room, follower.room = follower.room, None
        if room is not None:
            room.audience.remove(follower)
            self._recount(room)

    def relay(self, room: Room, message: bytes) -> None:
        """Send to everyone who follows the match, in any process, without storing it."""
        room.audience.broadcast(message)
        self._peers.tell(room.id, RELAY + message)

    async def tidy(self) -> None:
        """Run each second. It counts ticks, not time, so that a paused process drops no room in use."""
        for count, room in enumerate(list(self._rooms.values()), 1):
            room.idle_ticks += 1
            if not room.audience:
                self._drop_if_idle(room)
            elif room.stale or (self._peers.shared and room.idle_ticks % POLL_TICKS == 0):
                room.doubt()
            if count % 200 == 0:
                await asyncio.sleep(0)

    def _drop_if_idle(self, room: Room) -> None:
        if room.id in self._listening:
            self._listening.remove(room.id)
            self._peers.ignore(room.id)
        if room.idle_ticks > LINGER_TICKS and not room.busy and self.let_go(room):
            del self._rooms[room.id]
            self._store.release(room.id)

    def _changed(self, room: Room, before: MatchState) -> None:
        old, new = before.table, room.state.table
        if old is None or new is None or old.seating is not new.seating:
            self._recount(room)
            if (
                new
                and not new.setup.private
                and (old or room.wrote_last)
                and before.status != room.state.status
            ):
                self.listing_changes += 1
            if new and room.wrote_last:
                self._events.seating_changed.publish(room, before)
            if old and new and old.seating.next_match != new.seating.next_match:
                self._events.rematch_made.publish(room)
        waits = new and new.setup.slow and new.deadline and room.wrote_last
        if waits and new and not (old and old.deadline and old.turn_id == new.turn_id):
            self._events.slow_turn_began.publish(room)
        if room.wrote_last or room.audience:
            self.attend(room)

    def _hear(self, room: Room, process: str, message: bytes) -> None:
        kind, body = message[:1], message[1:]
        if kind == APPENDED:
            room.hear(body)
        elif kind == RELAY:
            room.audience.broadcast(body)
        elif kind == NOTE:
            room.audience.presence.hear(process, body)
            self._recount(room)
        elif kind == MISSED:
            room.doubt()
            self._tasks.spawn(self._reload_presence(room))

    async def _reload_presence(self, room: Room) -> None:
        while room.id in self._listening:
            room.audience.presence.post(again=True)
            try:
                await room.audience.presence.load()
            except Unavailable:
                await asyncio.sleep(1)
            else:
                self._recount(room)
                return

    def _peers_changed(self) -> None:
        async def recount_all() -> None:
            for count, match in enumerate(list(self._listening), 1):
                if room := self._rooms.get(match):
                    self._recount(room)
                if count % 100 == 0:
                    await asyncio.sleep(0.001)

        self._tasks.spawn(recount_all())

    def _recount(self, room: Room) -> None:
        """Announce presence shortly: comings and goings are gathered, for longer in a crowd."""
        audience = room.audience
        presence = audience.presence
        presence.here = Note(frozenset(audience.player_ids), audience.watchers)
        if not presence.pending:
            presence.pending = True
            asyncio.get_running_loop().call_later(0.02 + presence.watchers / 2000, self._announce, room)

    def _announce(self, room: Room) -> None:
        presence = room.audience.presence
        presence.pending = False
        presence.post()
        if room.audience and room.state.table:
            message = self._presence(room)
            if message != presence.announced:
                presence.announced = message
                room.audience.broadcast(message)
            self.attend(room)

    def _presence(self, room: Room) -> bytes:
        presence = room.audience.presence
        seating = room.state.need_table().seating
        away = presence.away(seating)
        host_away = seating.presiding is not None and not presence.host_is_here(seating)
        return replies.encode(replies.Presence(room.id, away, presence.watchers, host_away))
