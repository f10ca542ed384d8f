"""A socket's player: signing in, being shown where they stand, and going away."""

import asyncio
import contextlib

from dicehall_engine import Refusal
from dicehall_server.accounts.profiles import Profiles, token_hash, token_owner
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.records import Keep
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Limits
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.claims import Claims
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.queueing import Queueing
from dicehall_server.seating.roster import Player, Roster
from dicehall_server.wire import replies, requests


class Sessions:
    def __init__(
        self,
        profiles: Profiles,
        claims: Claims,
        roster: Roster,
        rooms: Rooms,
        queueing: Queueing,
        limits: Limits,
        policy: Policy,
        tasks: Tasks,
        clock: Clock,
        lobby_life: int,
        steer: bool,
    ) -> None:
        self._profiles, self._roster, self._rooms, self._queueing = profiles, roster, rooms, queueing
        self._claims, self._policy, self._steer = claims, policy, steer
        self._limits, self._tasks, self._clock, self._lobby_life = limits, tasks, clock, lobby_life

    async def begin(self, socket: Follower, request: requests.Hello) -> Player | None:
        """None if the socket closed meanwhile. Otherwise it needs one call of `end`."""
        if request.protocol != requests.PROTOCOL:
            raise Refusal(
                "bad_protocol", f"This server speaks protocol {requests.PROTOCOL}, not {request.protocol}."
            )
        identity, token = await self._identify(socket, request)
        player = self._roster.enter(identity.id)
        player.program = identity.program
        try:
            async with player.lock:
                return await self._welcome(socket, player, identity, token)
        finally:
            if socket not in player.sockets:
                self._roster.exit(player)

    def end(self, socket: Follower, player: Player) -> None:
        """A dropped socket changes only presence, and ends its player's ticket if it was the last."""

        def keep(state: MatchState, now: int) -> Keep | None:
            """A waiting room's time runs from when its last player dropped."""
            due = state.status == "waiting" and now - state.active_at > self._lobby_life // 100
            return Keep() if due and state.takes_part(player.id) else None

        room = socket.room
        self._rooms.unfollow(socket)
        del player.sockets[socket]
        self._roster.sockets_changed.publish(player)
        self._tasks.spawn(self._end_ticket(player))
        if room and room.state.status == "waiting":
            self._tasks.spawn(room.ask(keep))

    def forget_tokens(self, player: str) -> None:
        """A token that was signed out must not lead back to a seat."""

        async def forget() -> None:
            await self._claims.keep_tokens(player, ())
            if profile := await self._profiles.documents.get(player):
                await self._claims.keep_tokens(player, profile.tokens)

        self._tasks.spawn(forget())

    async def _identify(self, socket: Follower, request: requests.Hello) -> tuple[replies.Identity, str]:
        if request.token is None:
            self._limits.guests.spend(socket.address)
            profile, token = await self._profiles.new_guest(request.name, request.program)
        else:
            try:
                profile, token = await self._profiles.sign_in(request.token), request.token
            except Unavailable:
                return await self._seated_identity(request.token), request.token
        if request.program and not profile.program:
            raise Refusal(
                "bad_token", "This token is a person's. Give none, to get an account for a program."
            )
        return replies.Identity(profile.id, profile.name, profile.look, program=profile.program), token

    async def _seated_identity(self, token: str) -> replies.Identity:
        """Without the account, the seat's claim vouches for the token and the match knows the name."""
        standing = await self._claims.standing(token_owner(token) or "")
        if not (standing.room and standing.claim and token_hash(token) in standing.claim.tokens):
            raise Unavailable
        table, number = standing.room.state.need_seat(standing.player)
        seat = table.seating.occupant(number)
        return replies.Identity(seat.id, seat.name, replies.Look(seat.die, seat.token), program=seat.program)

    async def _welcome(
        self, socket: Follower, player: Player, identity: replies.Identity, token: str
    ) -> Player | None:
        await self._policy.arriving.run(player.id)
        if (shown := self._policy.public_name(player.id, identity.name)) != identity.name:
            identity.public_name = shown
        standing = await self._roster.standing(player)
        if socket.closed:
            if standing.wait and not player.sockets:
                await self._queueing.let_go(player)
            return None
        self._roster.show(player, standing)
        socket.player_id = player.id
        player.sockets[socket] = token_hash(token)
        self._roster.sockets_changed.publish(player)
        room = standing.room if standing.playing else None
        wanted = standing.wait.wanted if standing.wait else None
        match, paused = room.id if room else None, standing.playing and not standing.tied
        socket.send(replies.Welcome(identity, token, self._clock.now(), match, wanted, paused, self._steer))
        socket.claim = standing.claim.id if standing.claim else ""
        if room:
            self._rooms.follow(socket, room)
        elif wanted and player.told_waiting:
            socket.send(replies.Queued(player.told_waiting, wanted.players, wanted.game, wanted.options))
        return player

    async def _end_ticket(self, player: Player) -> None:
        failed = False
        try:
            while True:
                with contextlib.suppress(Unavailable):
                    async with player.lock:
                        if (player.wait or failed) and not player.sockets:
                            await self._queueing.let_go(player)
                    return
                failed = True
                await asyncio.sleep(1)
        finally:
            self._roster.exit(player)
