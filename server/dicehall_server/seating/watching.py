"""Following a match from no seat."""

from dicehall_engine import Refusal
from dicehall_server.matches.follower import Follower
from dicehall_server.matches.rooms import Rooms
from dicehall_server.runtime.limits import refuse
from dicehall_server.seating.private_rooms import PrivateRooms
from dicehall_server.seating.roster import Player
from dicehall_server.wire import replies, requests


class Watching:
    def __init__(self, rooms: Rooms, private_rooms: PrivateRooms, most_watchers: int) -> None:
        self._rooms, self._private_rooms, self._most_watchers = rooms, private_rooms, most_watchers

    async def watch(self, socket: Follower, player: Player, request: requests.Watch) -> None:
        if request.match is not None and request.code is None:
            room = await self._rooms.find(request.match)
        elif request.code is not None and request.match is None:
            room = await self._private_rooms.to_watch(request.code, socket.address)
        else:
            raise Refusal("bad_message", "A watch message has one of the fields `match` and `code`.")
        watching = not room.state.takes_part(player.id)
        if watching and socket.room is not room and room.audience.watchers >= self._most_watchers:
            refuse("watchers", socket.address, "This match has as many watchers as it can take.")
        self._rooms.follow(socket, room)

    async def unwatch(self, socket: Follower, player: Player, request: requests.Unwatch) -> None:
        self._rooms.unfollow(socket)
        socket.send(replies.Unwatched())
