"""`create` and `join` for slow matches, ahead of the handlers for live ones."""

from dicehall_server.matches.follower import Follower
from dicehall_server.matches.room import Room
from dicehall_server.seating.private_rooms import PrivateRooms
from dicehall_server.seating.roster import Player
from dicehall_server.slow.matches import SlowMatches
from dicehall_server.slow.rules import is_slow
from dicehall_server.sockets.handlers import Handlers
from dicehall_server.storage.database.database import no_database
from dicehall_server.wire import requests


def slow_handlers(live: Handlers, private_rooms: PrivateRooms, slow: SlowMatches | None) -> Handlers:
    """`slow` is None on a server with no database."""
    create_live, join_live = live[requests.Create], live[requests.Join]

    def need_slow() -> SlowMatches:
        if slow is None:
            raise no_database()
        return slow

    async def create(socket: Follower, player: Player, request: requests.Create) -> None:
        wanted = request.offer or is_slow(request.turn_seconds)
        await (need_slow().create if wanted else create_live)(socket, player, request)

    async def join(socket: Follower, player: Player, request: requests.Join) -> None:
        room = await private_rooms.find(request.code, socket.address)
        if isinstance(room, Room) and room.state.slow:
            await need_slow().join(socket, player, room)
        else:
            await join_live(socket, player, request)

    return {requests.Create: create, requests.Join: join}
