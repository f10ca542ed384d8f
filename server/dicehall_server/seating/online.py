"""Who has a socket in any process, and whether they are looking at it.

Each process leaves a note beside each of its players, which counts only while that process is alive.
"""

import asyncio
from collections.abc import Sequence

from dicehall_server.matches.follower import Follower
from dicehall_server.runtime.clock import HOUR, Clock
from dicehall_server.runtime.events import Notice
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.roster import Player, Roster, topic_of
from dicehall_server.storage.live.peers import MISSED, Peers

LOOKING, HIDDEN, GONE = b"L", b"H", b""
CAME_OR_WENT = b"C"
COUNTS = "online"
POST_SECONDS = 1
RENEWED_AT_ONCE = 200


class Online:
    def __init__(self, roster: Roster, peers: Peers, tasks: Tasks, clock: Clock) -> None:
        self._peers, self._tasks, self._clock = peers, tasks, clock
        self._notes: dict[str, bytes] = {}
        self._elsewhere: dict[str, list[str]] = {}
        """For the few players who also have a socket in other processes, those processes."""
        self._renewed_at = clock.now()
        self.looked: Notice[[str]] = Notice()
        """A page has said that its player can see it."""
        roster.sockets_changed.subscribe(self._note)
        roster.heard.subscribe(self._hear)

    def set_visible(self, socket: Follower, player: Player, visible: bool) -> None:
        socket.visible = visible
        self._note(player)
        if visible:
            self.looked.publish(player.id)

    def _note(self, player: Player) -> None:
        """A socket of this player has come, gone, or changed its visibility."""
        looking = any(socket.visible for socket in player.sockets)
        note = LOOKING if looking else HIDDEN if player.sockets else GONE
        before = self._notes.get(player.id, GONE)
        if note == before:
            return
        if note:
            self._notes[player.id] = note
        else:
            del self._notes[player.id]
            self._elsewhere.pop(player.id, None)
        self._peers.post(topic_of(player.id), note)
        if GONE in (note, before):
            self._peers.tell(topic_of(player.id), CAME_OR_WENT)

    async def looking(self, player: str) -> bool:
        return (
            self._notes.get(player) == LOOKING or LOOKING in (await self._living(topic_of(player))).values()
        )

    async def has(self, player: str) -> bool:
        return player in self._notes or bool(await self._living(topic_of(player)))

    async def among(self, players: Sequence[str]) -> list[str]:
        found = await asyncio.gather(*map(self.has, players))
        return [player for player, online in zip(players, found, strict=True) if online]

    async def count(self) -> int:
        """People, not sockets. The other processes' part is up to a second old."""
        return self._own_count() + sum(map(int, (await self._living(COUNTS)).values()))

    async def post(self) -> None:
        """Run every `POST_SECONDS`. The store forgets a note that is not renewed."""
        self._peers.post(COUNTS, b"%d" % self._own_count() if self._notes else GONE)
        if self._clock.now() - self._renewed_at > HOUR:
            self._renewed_at = self._clock.now()
            for number, player in enumerate(list(self._notes), 1):
                self._peers.post(topic_of(player), self._notes.get(player, GONE))
                if number % RENEWED_AT_ONCE == 0:
                    await asyncio.sleep(0.01)

    def _own_count(self) -> int:
        """Of the processes that share a player, the one with the lowest name counts them."""
        peers = self._peers
        return len(self._notes) - sum(
            any(other < peers.process and peers.alive(other) for other in others)
            for others in self._elsewhere.values()
        )

    async def _living(self, topic: str) -> dict[str, bytes]:
        notes = await self._peers.notes(topic)
        return {process: note for process, note in notes.items() if self._peers.alive(process)}

    def _hear(self, player: Player, message: bytes) -> None:
        if message == MISSED and player.id in self._notes:
            # The store may have lost the note along with the subscription.
            self._peers.post(topic_of(player.id), self._notes[player.id])
        if message in (MISSED, CAME_OR_WENT):
            self._tasks.spawn(self._look_elsewhere(player))

    async def _look_elsewhere(self, player: Player) -> None:
        # The lock is held while a socket signs in, so this waits to see whether it did.
        async with player.lock:
            pass
        others = await self._living(topic_of(player.id))
        if others and player.id in self._notes:
            self._elsewhere[player.id] = list(others)
        else:
            self._elsewhere.pop(player.id, None)
