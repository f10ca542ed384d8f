"""Giving up a seat, whether the player asks or their account goes."""

from functools import partial

from dicehall_engine import Refusal, facts
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.runtime.limits import Limits
from dicehall_server.seating.claims import Claims
from dicehall_server.seating.policy import Policy
from dicehall_server.seating.rematch import Rematches
from dicehall_server.seating.roster import Player, Roster
from dicehall_server.wire import replies, requests


class Leaving:
    def __init__(
        self,
        rooms: Rooms,
        claims: Claims,
        roster: Roster,
        rematches: Rematches,
        limits: Limits,
        policy: Policy,
    ) -> None:
        self._rooms, self._claims, self._roster = rooms, claims, roster
        self._rematches, self._limits, self._policy = rematches, limits, policy

    async def leave(self, socket: Follower, player: Player, request: requests.Leave) -> None:
        """On a socket that only watches, this ends the watching, and no seat elsewhere."""
        room = socket.room
        if room and request.match in (None, room.id) and room.state.seat_of(player.id) is None:
            if room.state.takes_part(player.id):
                await room.ask(partial(_step_down, player.id))
            self._rooms.unfollow(socket)
            socket.send(replies.Left(room.id, "left"))
            return
        room = room or (await self._roster.catch_up(player)).room
        if room is None:
            raise Refusal("not_seated", "You have no seat to leave.")
        if request.match not in (None, room.id):
            raise Refusal("not_seated", "This connection follows another match than the one to leave.")
        following = socket.room is room
        if not await _vacate(player.id, room, unless_agreed=True):
            # The seat to leave may be one in a rematch that this socket has not been shown yet.
            if room.state.need_table().seating.next_match is None:
                await self._rematches.complete(room)
            shown = socket.claim
            standing = await self._roster.catch_up(player)
            if standing.room and socket.claim != shown:
                room = standing.room
            following = socket.room is room
            await _vacate(player.id, room)
        table = room.state.need_table()
        if room.state.status == "playing" and not table.setup.private and not table.seating.humans:
            # The server plays it to the end, while its players are free to start another.
            self._limits.abandoned.count(socket.address)
        if not following:
            socket.send(replies.Left(room.id, "left"))
        await self._policy.left.run(player.id, room)

    async def unseat(self, player: str) -> None:
        """Wherever the player sits. A ticket needs no help: it ends when their sockets are closed."""
        standing = await self._claims.standing(player)
        for room in filter(None, [standing.room, *await self._claims.aside.matches(player)]):
            try:
                await _vacate(player, room)
            except Unavailable:
                raise
            except Refusal:
                pass  # The seat was left, or the match closed, meanwhile.
        if standing.stored and not standing.wait:
            await self._claims.write(standing, None, None)
        await self._claims.aside.forget(player)


def _step_down(host: str, state: MatchState, now: int) -> facts.SetHost | None:
    seating = state.need_table().seating
    return (
        facts.SetHost(seating.heirs[0])
        if seating.presides(host) and seating.heirs and not state.over
        else None
    )


async def _vacate(player: str, room: Room, unless_agreed: bool = False) -> bool:
    def judge(state: MatchState, now: int) -> facts.Leave | None:
        _, seat = state.need_seat(player)
        return None if unless_agreed and state.agreed else facts.Leave(seat)

    return await room.ask(judge)
