"""A paused match goes on, and is again its players' one live seat.

Someone may sit down elsewhere at that very moment. Each side writes first and then looks at the other's
record, so at least one of them notices, and leaves the seat here to auto-play.
"""

from functools import partial

from dicehall_engine import Refusal, facts
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.seating.claims import Claims, Standing
from dicehall_server.seating.hosting import check_host, need_part
from dicehall_server.seating.roster import Player
from dicehall_server.seating.seater import Seater, move_on
from dicehall_server.wire import requests


class Unpausing:
    def __init__(self, rooms: Rooms, claims: Claims, seater: Seater) -> None:
        self._rooms, self._claims, self._seater = rooms, claims, seater

    async def unpause(self, socket: Follower, player: Player, request: requests.Unpause) -> None:
        room = socket.need_room()
        judge = partial(_judge, player.id, room)
        await room.refresh()
        if judge(room.state, 0):
            elsewhere = [each for each in await self._standings(room) if _elsewhere(each, room)]
            if any(each.player == player.id for each in elsewhere):
                raise Refusal(
                    "already_seated", "You have a seat or a place in a queue elsewhere. Leave it first."
                )
            if elsewhere and not request.anyway:
                raise _missing(room, elsewhere)
            await self._call_back(room)
        if not await room.ask(judge):
            self._rooms.follow(socket, room)
        elif room.state.exclusive:
            for each in await self._standings(room):
                if _elsewhere(each, room):
                    await move_on(Standing(each.player, None, room=room))

    async def _standings(self, room: Room) -> list[Standing]:
        seating = room.state.need_table().seating
        return [await self._claims.standing(seating.occupant(number).id) for number in seating.heirs]

    async def _call_back(self, room: Room) -> None:
        """The log need not confirm these claims afresh: it takes one that it confirmed before."""
        for each in await self._standings(room):
            if each.room is not room:
                claim = self._seater.claim(room.id, min(room.state.claims))
                if await self._seater.reserve(
                    each.player, claim, lambda now: not _elsewhere(now, room), each
                ):
                    self._seater.announce(each.player, claim)
                    await move_on(each)


def _judge(player: str, room: Room, state: MatchState, now: int) -> facts.SetPaused | None:
    table = need_part(state, player)
    check_host(table, player, or_away=room)
    return facts.SetPaused(False) if table.seating.paused else None


def _elsewhere(standing: Standing, room: Room) -> bool:
    return standing.wait is not None or (standing.tied and standing.room is not room)


def _missing(room: Room, elsewhere: list[Standing]) -> Refusal:
    away = {each.player for each in elsewhere}
    names = ", ".join(seat.name for seat in room.state.need_table().seating.seats if seat and seat.id in away)
    message = f"Playing elsewhere just now: {names}. Wait, or go on with `anyway`."
    return Refusal("already_seated", message, {"key": "playing_elsewhere", "values": {"names": names}})
