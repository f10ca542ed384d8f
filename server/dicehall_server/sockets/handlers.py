"""Which use case serves each message, apart from those that a connection serves itself."""

from collections.abc import Awaitable, Callable
from typing import Any, get_args

from dicehall_server.matches.follower import Follower
from dicehall_server.seating.arrivals import Arrivals
from dicehall_server.seating.emotes import Emotes
from dicehall_server.seating.leaving import Leaving
from dicehall_server.seating.private_rooms import PrivateRooms
from dicehall_server.seating.queueing import Queueing
from dicehall_server.seating.roster import Player
from dicehall_server.seating.table_requests import TableRequest, TableRequests
from dicehall_server.seating.unpausing import Unpausing
from dicehall_server.seating.watching import Watching
from dicehall_server.wire import requests

Handlers = dict[type[requests.Message], Callable[[Follower, Player, Any], Awaitable[None]]]
"""Each is called with the player's lock held."""


def seating_handlers(
    queueing: Queueing,
    private_rooms: PrivateRooms,
    arrivals: Arrivals,
    table_requests: TableRequests,
    unpausing: Unpausing,
    watching: Watching,
    leaving: Leaving,
    emotes: Emotes,
) -> Handlers:
    async def fill(socket: Follower, player: Player, request: requests.Fill) -> None:
        if not await queueing.fill(socket, player, request):
            await table_requests.arrange(socket, player, request)

    async def rematch(socket: Follower, player: Player, request: requests.Rematch) -> None:
        if not await arrivals.follow_to_lobby(socket, player):
            await table_requests.arrange(socket, player, request)

    return {
        **dict.fromkeys(get_args(TableRequest), table_requests.arrange),
        requests.Queue: queueing.queue,
        requests.Unqueue: queueing.unqueue,
        requests.Create: private_rooms.create,
        requests.Join: arrivals.join,
        requests.TakeSeat: arrivals.take_seat,
        requests.Reopen: arrivals.reopen,
        requests.Rematch: rematch,
        requests.Unpause: unpausing.unpause,
        requests.Fill: fill,
        requests.Watch: watching.watch,
        requests.Unwatch: watching.unwatch,
        requests.Leave: leaving.leave,
        requests.Emote: emotes.send,
    }
