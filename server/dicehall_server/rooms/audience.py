"""The sockets in this process that follow one match, and what they are sent."""

import asyncio
from collections.abc import Callable
from typing import Literal

from dicehall_engine import Position, view
from dicehall_engine.table import Table
from dicehall_server.rooms.follower import Follower
from dicehall_server.rooms.gallery import Gallery
from dicehall_server.rooms.presence import Presence
from dicehall_server.rooms.story import Events, Story
from dicehall_server.storage.peers import Peers
from dicehall_server.wire import replies
from dicehall_server.wire.replies import encode


class Audience:
    def __init__(self, match: str, peers: Peers) -> None:
        self._match = match
        self._story = Story()
        self._players: dict[Follower, int] = {}
        self._gallery: Gallery | None = None
        self._warming: asyncio.Future[list[float]] | None = None
        self._chances: tuple[Position, list[float]] | None = None
        self.presence = Presence(match, peers)

    def __len__(self) -> int:
        return len(self._players) + self.watchers

    @property
    def watchers(self) -> int:
        return len(self._gallery) if self._gallery else 0

    @property
    def player_ids(self) -> set[str]:
        return {follower.player_id for follower in self._players}

    def add(self, follower: Follower) -> None:
        """Send a snapshot, and updates from then on. A player with a seat here gets it."""
        self.remove(follower)
        story = self._story
        table = story.need_table()
        seat = story.seat_of(follower.player_id)
        code = None if seat is None else story.code
        follower.link.send(encode(replies.Snapshot(self._match, story.seq, seat, code, view.state(table))))
        if seat is not None:
            self._players[follower] = seat
            return
        if self._gallery is None:
            self._gallery = Gallery()
        self._gallery.add(follower)
        self._send_chances(table, follower.link.send)

    def remove(self, follower: Follower) -> None:
        self._players.pop(follower, None)
        if self._gallery:
            self._gallery.remove(follower)

    def broadcast(self, message: bytes) -> None:
        for follower in self._players:
            follower.link.send(message)
        if self._gallery:
            self._gallery.send(message)

    def show(self, story: Story, events: Events | None) -> None:
        """One more update; or, for any other change of table, snapshots."""
        before, after, self._story = self._story.table, story.table, story
        if after is before or not (self._players or self._gallery):
            return
        if events is None or before is None or after is None:
            self._start_over()
            return
        if after.seating.seats is not before.seating.seats:
            self._see_off(events)
        self.broadcast(encode(replies.Update(self._match, story.seq, events, view.patch(before, after))))
        if self._gallery:
            if after.position is not before.position or before.seating.status == "waiting":
                self._send_chances(after, self._gallery.send)
            if after.seating is not before.seating:
                self._seat_watchers(after)

    def _see_off(self, events: Events) -> None:
        """Whoever has lost their seat stops following, so that no old socket can act for its next holder."""
        removed = any(event.get("removed") for event in events)
        for follower, seat in list(self._players.items()):
            if self._story.seat_of(follower.player_id) != seat:
                self._dismiss(follower, "removed" if removed else "left")

    def _seat_watchers(self, table: Table) -> None:
        """Someone who was watching may have just sat down."""
        for seat in table.seating.humans:
            for follower in self._gallery.of(table.seating.occupant(seat).id) if self._gallery else ():
                self.add(follower)

    def _start_over(self) -> None:
        for follower in [*self._players, *(self._gallery or ())]:
            if self._story.table is None:
                self._dismiss(follower, "gone")
            else:
                self.add(follower)

    def _dismiss(self, follower: Follower, reason: Literal["left", "removed", "gone"]) -> None:
        self.remove(follower)
        follower.room = None
        follower.link.send(encode(replies.Left(self._match, reason)))

    def _send_chances(self, table: Table, send: Callable[[bytes], None]) -> None:
        """The first call for a board builds tables that the engine then keeps, so it is made off the loop."""
        if self._warming is None:
            self._warming = asyncio.get_running_loop().run_in_executor(None, table.position.chances)
            self._warming.add_done_callback(self._warmed)
        elif self._warming.done() and table.seating.status in ("playing", "finished"):
            if self._chances is None or self._chances[0] is not table.position:
                self._chances = table.position, [round(chance, 3) for chance in table.position.chances()]
            send(encode(replies.Chances(self._match, self._story.seq, self._chances[1])))

    def _warmed(self, warming: object) -> None:
        if self._gallery and self._story.table:
            self._send_chances(self._story.table, self._gallery.send)
