"""Joining and leaving public queues. Callers that pass a player hold that player's lock."""

import asyncio
import secrets

from msgspec.structs import replace

from dicehall_engine import game_named
from dicehall_matchmaking.queue import Ticket
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.rooms import Rooms
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Limits
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.bots import bot_level
from dicehall_server.seating.capacity import Capacity
from dicehall_server.seating.claims import Claims, Standing, Wait
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.roster import Player, Roster
from dicehall_server.seating.seater import move_on
from dicehall_server.seating.waiting import Waiting, queue_name
from dicehall_server.storage.live.peers import Peers
from dicehall_server.wire import replies, requests
from dicehall_server.wire.replies import Wanted

RENEW_SECONDS = 1


class Queueing:
    def __init__(
        self,
        waiting: list[Waiting],
        claims: Claims,
        roster: Roster,
        rooms: Rooms,
        limits: Limits,
        capacity: Capacity,
        policy: Policy,
        peers: Peers,
        tasks: Tasks,
        clock: Clock,
        fill_seconds: float,
    ) -> None:
        self._waiting = {each.name: each for each in waiting}
        self._claims, self._roster, self._rooms = claims, roster, rooms
        self._limits, self._capacity, self._fill_seconds = limits, capacity, fill_seconds
        self._policy, self._peers, self._tasks, self._clock = policy, peers, tasks, clock
        roster.track = self._track

    async def queue(self, socket: Follower, player: Player, request: requests.Queue) -> None:
        self._capacity.check(socket.address)
        self._limits.abandoned.check(socket.address)
        options = game_named(request.game).settle(request.players, request.options or {}, False)
        waiting = self._waiting[queue_name(Wanted(request.game, request.players, options), player.program)]
        await self._policy.queueing.run(player.id, socket.address)
        while True:
            before = await self._roster.catch_up(player)
            before.check_free()
            # Asking again for the same table keeps the player's place.
            if before.wait and before.wait.ticket.queue == waiting.name:
                wait = before.wait
                break
            ticket = Ticket(int(self._clock.precise() * 1000), secrets.token_hex(6), player.id, waiting.name)
            wait = Wait(ticket, waiting.wanted, (self._peers.process,))
            if await self._claims.write(before, wait, None):
                break
        for each in player.sockets:
            if before.room and each.room is before.room:
                self._rooms.unfollow(each)
        self._track(player, wait, recount=False)
        player.told_waiting = 0
        await waiting.put(wait.ticket)
        self._roster.moved(player.id, here_too=False)
        await move_on(before)

    async def unqueue(self, socket: Follower, player: Player, request: requests.Unqueue) -> None:
        shown, was_waiting = socket.claim, player.wait is not None
        standing = await self._end_ticket(player)
        if standing.room and standing.playing:
            if socket.claim == shown:
                self._rooms.follow(socket, standing.room)
        elif not standing.wait and not was_waiting:
            socket.send(replies.Unqueued())

    async def _end_ticket(self, player: Player) -> Standing:
        """Tells the player's sockets, if there was a ticket."""
        while True:
            standing = await self._roster.catch_up(player)
            if standing.wait is None:
                return standing
            if await self._claims.write(standing, None, None):
                break
        await self._waiting[standing.wait.ticket.queue].withdraw(standing.wait.ticket)
        self._hold(player, None)
        player.send(replies.Unqueued())
        self._roster.moved(player.id, here_too=False)
        return standing

    async def fill(self, socket: Follower, player: Player, request: requests.Fill) -> bool:
        """Start with bots. False if the player is in no queue."""
        wait = (await self._roster.catch_up(player)).wait
        if wait is None:
            return False
        self._limits.rooms.spend(socket.address)
        waited_since = int(self._clock.precise() * 1000 - self._fill_seconds * 1e6)
        level = bot_level(wait.wanted.game, request.level)
        await self._waiting[wait.ticket.queue].start_now(wait.ticket, waited_since, level)
        if (await self._roster.catch_up(player)).wait:
            raise Unavailable
        return True

    async def let_go(self, player: Player) -> None:
        """The player's last socket here has closed. The ticket ends, unless another process holds it too."""
        held = player.wait
        self._hold(player, None)
        try:
            await self._stop_holding(player)
        except Unavailable:
            # Nobody may be seated with it meanwhile. Any other holder puts it back in its place.
            if held:
                self._tasks.spawn(self._waiting[held.ticket.queue].withdraw(held.ticket))
            raise

    async def _stop_holding(self, player: Player) -> None:
        while wait := (standing := await self._claims.standing(player.id)).wait:
            holders = [each for each in await self._peers.living(wait.holders) if each != self._peers.process]
            if await self._claims.write(
                standing, replace(wait, holders=tuple(holders)) if holders else None, None
            ):
                if not holders:
                    await self._waiting[wait.ticket.queue].withdraw(wait.ticket)
                    self._roster.moved(player.id, here_too=False)
                return

    async def renew(self) -> None:
        await asyncio.gather(*(waiting.renew() for waiting in self._waiting.values() if waiting.in_use))

    async def counts(self) -> list[tuple[Wanted, int]]:
        """The queues where a person waits."""
        queues = [each for each in self._waiting.values() if not each.programs]
        counts = await asyncio.gather(*(each.count() for each in queues))
        return [(each.wanted, count) for each, count in zip(queues, counts, strict=True) if count]

    def _track(self, player: Player, wait: Wait | None, recount: bool = True) -> None:
        """Follow the player's record. A ticket that it no longer names comes out of its queue."""
        old, new = player.wait and player.wait.ticket, wait and wait.ticket
        if old == new:
            return
        if old:
            self._tasks.spawn(self._waiting[old.queue].withdraw(old))
        self._hold(player, wait)
        if new and recount:
            self._waiting[new.queue].recount()

    def _hold(self, player: Player, wait: Wait | None) -> None:
        if player.wait:
            self._waiting[player.wait.ticket.queue].remove(player.wait.ticket)
        player.wait, player.told_waiting = wait, 0
        if wait:
            self._waiting[wait.ticket.queue].add(wait.ticket, player)
