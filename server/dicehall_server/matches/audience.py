"""The sockets in this process that follow one match, and what they are sent."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from dicehall_engine import Position, view
from dicehall_engine.plugins import chances_of
from dicehall_engine.table import Setup, Table
from dicehall_server.matches.presence import Presence
from dicehall_server.matches.state import Events, MatchState
from dicehall_server.matches.viewer import Viewer
from dicehall_server.matches.watchers import Watchers
from dicehall_server.wire import replies
from dicehall_server.wire.replies import encode

# Each further thread would take another share of the interpreter from play, or keep a checkpoint waiting.
_solver = ThreadPoolExecutor(1, "solver")


class Audience:
    def __init__(self, match: str, presence: Presence) -> None:
        self._match = match
        self._state = MatchState()
        self._players: dict[Viewer, int | None] = {}
        """Each with its own seat, which a host may be without."""
        self._watchers: Watchers | None = None
        self._warming: asyncio.Future[list[float]] | None = None
        self._warmed_for: Setup | None = None
        self._chances: tuple[Position, list[float]] | None = None
        self.presence = presence

    def __len__(self) -> int:
        return len(self._players) + self.watchers

    @property
    def watchers(self) -> int:
        return len(self._watchers) if self._watchers else 0

    @property
    def player_ids(self) -> set[str]:
        return {viewer.player_id for viewer in self._players}

    def add(self, viewer: Viewer) -> None:
        """Send a snapshot, and updates from then on. A player with a seat here gets it."""
        self.remove(viewer)
        state = self._state
        table = state.need_table()
        seat = state.seat_of(viewer.player_id)
        takes_part = state.takes_part(viewer.player_id)
        code = state.code if takes_part else None
        viewer.link.send(encode(replies.Snapshot(self._match, state.seq, seat, code, view.state(table))))
        if takes_part:
            self._players[viewer] = seat
            return
        if self._watchers is None:
            self._watchers = Watchers()
        self._watchers.add(viewer)
        self._send_chances(table, viewer.link.send)

    def remove(self, viewer: Viewer) -> None:
        self._players.pop(viewer, None)
        if self._watchers:
            self._watchers.remove(viewer)

    def broadcast(self, message: bytes) -> None:
        for viewer in self._players:
            viewer.link.send(message)
        if self._watchers:
            self._watchers.send(message)

    def show(self, state: MatchState, events: Events | None) -> None:
        """One more update; or, for any other change of table, snapshots."""
        before, after, self._state = self._state.table, state.table, state
        if after is before or not (self._players or self._watchers):
            return
        if events is None or before is None or after is None:
            self._start_over()
            return
        if after.seating.seats is not before.seating.seats:
            self._see_off(events)
        self.broadcast(encode(replies.Update(self._match, state.seq, events, view.patch(before, after))))
        if self._watchers and (after.position is not before.position or before.seating.status == "waiting"):
            self._send_chances(after, self._watchers.send)
        if after.seating is not before.seating:
            self._reseat(after)

    def _see_off(self, events: Events) -> None:
        """Whoever has lost their seat stops following, so that no old socket can act for its next holder."""
        removed = any(event.get("removed") for event in events)
        for viewer, seat in list(self._players.items()):
            if seat is not None and not self._state.takes_part(viewer.player_id):
                self._dismiss(viewer, "removed" if removed else "left")

    def _reseat(self, table: Table) -> None:
        """A snapshot tells whoever has changed seats, stood up, or sat down after watching."""
        for viewer, own in list(self._players.items()):
            if self._state.seat_of(viewer.player_id) != own or not self._state.takes_part(viewer.player_id):
                self.add(viewer)
        for seat in table.seating.humans:
            for viewer in self._watchers.of(table.seating.occupant(seat).id) if self._watchers else ():
                self.add(viewer)

    def _start_over(self) -> None:
        for viewer in [*self._players, *(self._watchers or ())]:
            if self._state.table is None:
                self._dismiss(viewer, "gone")
            else:
                self.add(viewer)

    def _dismiss(self, viewer: Viewer, reason: Literal["left", "removed", "gone"]) -> None:
        self.remove(viewer)
        viewer.dismissed()
        viewer.link.send(encode(replies.Left(self._match, reason)))

    def _send_chances(self, table: Table, send: Callable[[bytes], None]) -> None:
        """The first call for a board builds tables that the match then keeps, so it is made off the loop."""
        begun = table.seating.status in ("playing", "finished")
        # A lobby's board can change many times a second, so a new one waits until play begins.
        if self._warming is None or (begun and table.setup is not self._warmed_for):
            self._warmed_for = table.setup
            self._warming = asyncio.get_running_loop().run_in_executor(_solver, chances_of, table.position)
            self._warming.add_done_callback(self._warmed)
        elif self._warming.done() and begun:
            if self._chances is None or self._chances[0] is not table.position:
                self._chances = table.position, [round(chance, 3) for chance in chances_of(table.position)]
            if self._chances[1]:
                send(encode(replies.Chances(self._match, self._state.seq, self._chances[1])))

    def _warmed(self, warming: object) -> None:
        if self._watchers and self._state.table:
            self._send_chances(self._state.table, self._watchers.send)
