"""This process's players in one queue: keeps their tickets alive, and tells them how many wait."""

import asyncio
from collections.abc import Callable

from dicehall_engine import GAMES
from dicehall_engine.games import public_tables
from dicehall_matchmaking.matchmaker import Matchmaker
from dicehall_matchmaking.queue import Queues, Ticket
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.public_table import PublicTable
from dicehall_server.seating.roster import Player, Roster
from dicehall_server.seating.seater import Reservation
from dicehall_server.storage.live.peers import Peers
from dicehall_server.wire import replies
from dicehall_server.wire.replies import Wanted

_CHANGED = b"C"


def queue_name(wanted: Wanted, programs: bool = False) -> str:
    options = ",".join(f"{name}={value}".lower() for name, value in sorted(wanted.options.items()))
    return f"{wanted.game}:{wanted.players}:{options}" + (":programs" if programs else "")


def all_queues() -> list[Wanted]:
    return [Wanted(game.name, *table) for game in GAMES.values() for table in public_tables(game)]


class Waiting:
    def __init__(
        self,
        wanted: Wanted,
        programs: bool,
        queues: Queues,
        policy: Policy,
        new_table: Callable[[Wanted, str | None], PublicTable],
        roster: Roster,
        peers: Peers,
        tasks: Tasks,
    ) -> None:
        self.wanted, self.programs, self.name = wanted, programs, queue_name(wanted, programs)
        self._queues, self._new_table = queues, new_table
        self._roster, self._peers, self._tasks = roster, peers, tasks
        self._matchmaker: Matchmaker[Reservation] = Matchmaker(
            queues, lambda players: policy.kept_apart(players)
        )
        self._topic = f"queue:{self.name}"
        self._players: dict[Ticket, Player] = {}
        self._missing: set[Ticket] = set()
        self._counting = self._count_again = False

    @property
    def in_use(self) -> bool:
        return bool(self._players)

    def add(self, ticket: Ticket, player: Player) -> None:
        if not self._players:
            self._peers.listen(self._topic, lambda process, message: self.recount())
        self._players[ticket] = player

    def remove(self, ticket: Ticket) -> None:
        del self._players[ticket]
        if not self._players:
            self._peers.ignore(self._topic)

    def tell(self, player: Player, waiting: int) -> None:
        """For a moment more may wait than a table holds, which is no news to anyone."""
        wanted = self.wanted
        waiting = min(waiting, wanted.players)
        if waiting and waiting != player.told_waiting:
            player.told_waiting = waiting
            player.send(replies.Queued(waiting, wanted.players, wanted.game, wanted.options))

    async def count(self) -> int:
        return await self._queues.waiting(self.name)

    async def put(self, ticket: Ticket) -> None:
        waiting = await self._queues.put(ticket)
        if player := self._players.get(ticket):
            self.tell(player, waiting)
        if waiting >= self.wanted.players:
            self._tasks.spawn(self._fill_tables())
        else:
            self._changed()

    async def withdraw(self, ticket: Ticket) -> None:
        await self._queues.remove(ticket)
        self._changed()

    async def start_now(self, ticket: Ticket, waited_since: int, level: str | None) -> None:
        table = self._new_table(self.wanted, level)
        await self._matchmaker.start_now(ticket, self.wanted.players, waited_since, table)
        self._changed()

    async def renew(self) -> None:
        """A ticket that is missing twice running, and is not being seated here, is put back: its taker died,
        or Redis lost it."""
        missing = set(await self._queues.renew(self.name, list(self._players))) - self._matchmaker.seating
        lost, self._missing = missing & self._missing, missing - self._missing
        await asyncio.gather(*map(self._recover, lost))
        await self._fill_tables(quietly=True)

    def recount(self) -> None:
        self._count_again = True
        if not self._counting and self._players:
            self._counting = True
            self._tasks.spawn(self._count())

    async def _recover(self, ticket: Ticket) -> None:
        if player := self._players.get(ticket):
            async with player.lock:
                if player.sockets:
                    await self._roster.catch_up(player)
                if ticket in self._players:
                    await self.put(ticket)

    async def _fill_tables(self, quietly: bool = False) -> None:
        size = self.wanted.players
        while await self._matchmaker.fill_table(self.name, size, self._new_table(self.wanted, None)):
            quietly = False
        if not quietly:
            self._peers.tell(self._topic, _CHANGED)
        self.recount()

    def _changed(self) -> None:
        self._peers.tell(self._topic, _CHANGED)
        self.recount()

    async def _count(self) -> None:
        try:
            while self._count_again:
                self._count_again = False
                waiting = await self.count()
                for player in self._players.values():
                    self.tell(player, waiting)
                # The more there are to tell, the less often, so that a rush costs each arrival the same.
                await asyncio.sleep(len(self._players) / 5000)
        finally:
            self._counting = False
