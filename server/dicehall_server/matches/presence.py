"""Who is connected to a match, over all processes. Each process keeps a note of its own share."""

import msgspec
from msgspec import Struct

from dicehall_engine.seating import Seating
from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.live.peers import NOTICE, Peers

NOTE = b"N"
"""Starts a message that carries a process's new note."""


class Note(Struct, frozen=True, array_like=True):
    players: frozenset[str] = frozenset()
    watchers: int = 0


_NOBODY = Note()
_decode = msgspec.json.Decoder(Note).decode


class Presence:
    def __init__(self, match: str, peers: Peers, clock: Clock) -> None:
        self._match, self._peers, self._clock = match, peers, clock
        self.here = self._posted = _NOBODY
        self._elsewhere: dict[str, Note] = {}
        self._arrived_at: dict[str, int] = {}
        self._heard: set[str] | None = None
        self.announced = b""
        """The last presence message that the audience was sent."""
        self.pending = False

    def away(self, seating: Seating) -> list[int]:
        """The seats of people with no socket."""
        connected = self._connected()
        return [
            number
            for number, seat in enumerate(seating.seats)
            if seat and not seat.bot and (seat.left or seat.player not in connected)
        ]

    def host_is_here(self, seating: Seating) -> bool:
        return seating.hosting is not None and seating.hosting.id in self._connected()

    @property
    def anyone(self) -> bool:
        return any(note != _NOBODY for note in (self.here, *self._living()))

    @property
    def watchers(self) -> int:
        return self.here.watchers + sum(note.watchers for note in self._living())

    def cut_off_at(self, player: str) -> int:
        """Until when the loss of a process may have kept this player from acting."""
        peers = self._peers
        holders = [process for process, note in self._elsewhere.items() if player in note.players]
        # Until a player is connected, any lost process may be the one that swallows their attempts.
        on_the_way = peers.any_troubled_at()
        if player in self.here.players or any(map(peers.alive, holders)):
            arrived = self._arrived_at.get(player, on_the_way)
            on_the_way = min(on_the_way, arrived)
            # A process that was lost before they arrived has not kept them out since.
            holders = [
                each for each in holders if peers.alive(each) or peers.troubled_at(each) - NOTICE > arrived
            ]
        return max([on_the_way, *map(peers.troubled_at, holders)])

    def post(self, again: bool = False) -> None:
        if self._peers.shared and (again or self.here != self._posted):
            self._note_arrivals(self._posted, self.here)
            self._posted = self.here
            note = msgspec.json.encode(self.here)
            self._peers.post(self._match, b"" if self.here == _NOBODY else note)
            self._peers.tell(self._match, NOTE + note)

    def hear(self, process: str, note: bytes) -> None:
        before, self._elsewhere[process] = self._elsewhere.get(process, _NOBODY), _decode(note)
        self._note_arrivals(before, self._elsewhere[process])
        if self._heard is not None:
            self._heard.add(process)

    async def load(self) -> None:
        """What is heard while the notes are being fetched is at least as new as they are."""
        heard = self._heard = self._heard or set()
        try:
            notes = await self._peers.notes(self._match)
        finally:
            self._heard = None
        newer = {process: note for process, note in self._elsewhere.items() if process in heard}
        before = self._elsewhere
        self._elsewhere = {process: _decode(note) for process, note in notes.items()} | newer
        for process, note in self._elsewhere.items():
            self._note_arrivals(before.get(process, _NOBODY), note)

    def _note_arrivals(self, before: Note, after: Note) -> None:
        self._arrived_at.update(dict.fromkeys(after.players - before.players, self._clock.now()))

    def _connected(self) -> frozenset[str]:
        return self.here.players.union(*(note.players for note in self._living()))

    def _living(self) -> list[Note]:
        return [note for process, note in self._elsewhere.items() if self._peers.alive(process)]
