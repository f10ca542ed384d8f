"""Tells the sockets that track a tournament when it has changed. It is only a hint to read it again."""

import asyncio
import contextlib

from dicehall_server.matches.follower import Follower
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.roster import Player
from dicehall_server.storage.live.peers import Peers
from dicehall_server.tournaments.books import Books, Heading
from dicehall_server.wire import replies, requests

GAP_SECONDS, SOCKETS_A_SECOND = 0.3, 300
"""Between hints. Each socket answers one with a request, so a crowd is told less often."""
QUIET_SECONDS = 10
"""After which the database is read unasked, in case a hint between processes was lost."""


class _Crowd:
    def __init__(self) -> None:
        self.told: dict[Follower, int] = {}
        """The version that each socket knows of."""
        self.stirred = asyncio.Event()


class Tracking:
    def __init__(self, books: Books, peers: Peers, tasks: Tasks) -> None:
        self._books, self._peers, self._tasks = books, peers, tasks
        self._crowds: dict[str, _Crowd] = {}
        self._tracked: dict[Follower, _Crowd] = {}

    async def track(self, socket: Follower, player: Player, request: requests.Track) -> None:
        typed = request.tournament
        heading = None if typed is None else await self._books.find(typed, player.id, socket.address)
        self._drop(socket)
        if heading is None:
            return
        if heading.code not in self._crowds:
            self._crowds[heading.code] = _Crowd()
            self._tasks.spawn(self._serve(heading.code))
        crowd = self._tracked[socket] = self._crowds[heading.code]
        crowd.told[socket] = heading.version
        socket.send(_hint(heading))
        # It may have changed while it was being read.
        crowd.stirred.set()

    def changed(self, code: str) -> None:
        self._peers.tell(_topic(code), b"!")
        if crowd := self._crowds.get(code):
            crowd.stirred.set()

    def _drop(self, socket: Follower) -> None:
        if crowd := self._tracked.pop(socket, None):
            del crowd.told[socket]

    async def _serve(self, code: str) -> None:
        crowd = self._crowds[code]
        self._peers.listen(_topic(code), lambda process, message: crowd.stirred.set())
        try:
            while crowd.told:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(crowd.stirred.wait(), QUIET_SECONDS)
                crowd.stirred.clear()
                for socket in [each for each in crowd.told if each.closed]:
                    self._drop(socket)
                with contextlib.suppress(Unavailable):
                    if heading := await self._books.heading(code):
                        _tell(crowd, heading)
                await asyncio.sleep(GAP_SECONDS + len(crowd.told) / SOCKETS_A_SECOND)
        finally:
            del self._crowds[code]
            self._peers.ignore(_topic(code))


def _tell(crowd: _Crowd, heading: Heading) -> None:
    message = replies.encode(_hint(heading))
    for socket, version in crowd.told.items():
        if version < heading.version:
            crowd.told[socket] = heading.version
            socket.link.send(message)


def _hint(heading: Heading) -> replies.TournamentChanged:
    return replies.TournamentChanged(heading.code, heading.version, heading.status)


def _topic(code: str) -> str:
    return f"tournament:{code}"
