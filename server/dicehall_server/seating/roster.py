"""The players who have a socket in this process. Each socket is kept in step with its player's record."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from dicehall_server.accounts.profiles import Profiles
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.runtime.events import Notice
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.claims import Claims, Standing, Wait
from dicehall_server.storage.live.peers import MISSED, Peers
from dicehall_server.wire import replies

MOVED = b"M"
TOKENS_CHANGED = b"T"
FORWARDED = b"F"
"""Starts a message that is for the player's sockets."""


class Player:
    __slots__ = ("emote_debt", "id", "lock", "program", "sockets", "told_waiting", "wait")

    def __init__(self, id: str) -> None:
        self.id = id
        self.program = False
        self.sockets: dict[Follower, str] = {}
        """Each with the hash of the token that it signed in with."""
        self.lock = asyncio.Lock()
        """Held from reading the player's record until the sockets have been told."""
        self.wait: Wait | None = None
        self.told_waiting = 0
        self.emote_debt = 0

    def send(self, message: replies.Reply) -> None:
        encoded = replies.encode(message)
        for socket in self.sockets:
            socket.link.send(encoded)


class Roster:
    def __init__(self, claims: Claims, rooms: Rooms, profiles: Profiles, peers: Peers, tasks: Tasks) -> None:
        self._claims, self._rooms, self._profiles = claims, rooms, profiles
        self._peers, self._tasks = peers, tasks
        self._players: dict[str, Player] = {}
        self._visits: dict[str, int] = {}
        self.track: Callable[[Player, Wait | None], None] = lambda player, wait: None
        """Sets `player.wait`."""
        self.sockets_changed: Notice[[Player]] = Notice()
        self.heard: Notice[[Player, bytes]] = Notice()
        """A hint about a player who has a socket here."""

    def __len__(self) -> int:
        return len(self._players)

    def enter(self, id: str) -> Player:
        """Each call needs one of `exit`."""
        if id not in self._players:
            self._players[id] = Player(id)
            self._peers.listen(topic_of(id), partial(self._hear, id))
        self._visits[id] = self._visits.get(id, 0) + 1
        return self._players[id]

    def exit(self, player: Player) -> None:
        self._visits[player.id] -= 1
        if not self._visits[player.id]:
            del self._visits[player.id], self._players[player.id]
            self._peers.ignore(topic_of(player.id))

    def send(self, id: str, message: replies.Reply) -> None:
        """To each of the player's sockets, in any process. It may be lost, and is not stored."""
        forwarded = FORWARDED + replies.encode(message)
        self._peers.tell(topic_of(id), forwarded)
        self._hear(id, self._peers.process, forwarded)

    def moved(self, id: str, here_too: bool = True) -> None:
        """The player's ticket or seat has changed: have each process tell its sockets."""
        self._peers.tell(topic_of(id), MOVED)
        if here_too:
            self._hear(id, self._peers.process, MOVED)

    def follow_rematch(self, old: Room) -> None:
        """The process that made it may die before it tells anyone."""
        for id in old.audience.player_ids:
            self._hear(id, self._peers.process, MOVED)

    def shows(self, id: str, claim: str) -> bool:
        """Whether all of a player's sockets here have been shown this seat."""
        player = self._players.get(id)
        return player is None or all(socket.claim == claim for socket in player.sockets)

    def tokens_changed(self, id: str) -> None:
        """Have each process close the player's sockets whose token is no longer good."""
        self._peers.tell(topic_of(id), TOKENS_CHANGED)
        self._hear(id, self._peers.process, TOKENS_CHANGED)

    async def standing(self, player: Player) -> Standing:
        """A ticket ends with its player's last socket; while it lasts, this process helps to hold it."""
        while True:
            standing = await self._claims.standing(player.id)
            wait = standing.wait
            if wait is None or self._peers.process in wait.holders:
                return standing
            holders = await self._peers.living(wait.holders)
            wait = replace(wait, holders=(*holders, self._peers.process)) if holders else None
            if written := await self._claims.write(standing, wait, None):
                return replace(written, wait=wait)

    def show(self, player: Player, standing: Standing) -> None:
        """Tell the sockets whatever in `standing` is news to them."""
        was_waiting = player.wait is not None
        self.track(player, standing.wait)
        if was_waiting and not standing.wait and not standing.room:
            player.send(replies.Unqueued())
        if standing.room and standing.claim:
            for socket in player.sockets:
                if socket.claim != standing.claim.id:
                    socket.claim = standing.claim.id
                    self._rooms.follow(socket, standing.room)

    async def catch_up(self, player: Player) -> Standing:
        """The caller holds the player's lock."""
        standing = await self.standing(player)
        self.show(player, standing)
        return standing

    async def sync(self, player: Player) -> Standing | None:
        async with player.lock:
            return await self.catch_up(player) if player.sockets else None

    def _hear(self, id: str, process: str, message: bytes) -> None:
        player = self._players.get(id)
        if player and message.startswith(FORWARDED):
            for socket in player.sockets:
                socket.link.send(message.removeprefix(FORWARDED))
        elif player:
            self.heard.publish(player, message)
            self._tasks.spawn(self._heed(player, message))

    async def _heed(self, player: Player, message: bytes) -> None:
        while self._players.get(player.id) is player:
            try:
                if message in (MOVED, MISSED):
                    await self.sync(player)
                if message in (TOKENS_CHANGED, MISSED):
                    await self._check_tokens(player)
            except Unavailable:
                await asyncio.sleep(1)
            else:
                return

    async def _check_tokens(self, player: Player) -> None:
        sockets = player.sockets.copy()
        profile = await self._profiles.documents.get(player.id) if sockets else None
        for socket, token in sockets.items():
            if profile is None or token not in profile.tokens:
                socket.link.close(replies.SIGNED_OUT, "This device was signed out.")


def topic_of(player: str) -> str:
    return f"player:{player}"
