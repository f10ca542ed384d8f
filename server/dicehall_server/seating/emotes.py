"""Emotes, which go from a seat to the whole table and are not stored."""

from dicehall_server.matches.follower import Follower
from dicehall_server.matches.rooms import Rooms
from dicehall_server.runtime.clock import SECOND, Clock
from dicehall_server.runtime.limits import refuse
from dicehall_server.seating.roster import Player
from dicehall_server.wire import replies, requests

GAP, BURST = 2 * SECOND, 3


class Emotes:
    def __init__(self, rooms: Rooms, clock: Clock) -> None:
        self._rooms, self._clock = rooms, clock

    async def send(self, socket: Follower, player: Player, request: requests.Emote) -> None:
        room, now = socket.need_room(), self._clock.now()
        _, seat = room.state.need_seat(player.id)
        debt = max(player.emote_debt, now) + GAP
        if debt - now > GAP * BURST:
            refuse("emotes", socket.address, "That is a lot of emotes. Wait a moment.")
        player.emote_debt = debt
        self._rooms.relay(room, replies.encode(replies.Emote(room.id, seat, request.emote)))
