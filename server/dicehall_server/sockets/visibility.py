"""The message with which a page says whether its player can see it."""

from dicehall_server.matches.follower import Follower
from dicehall_server.seating.online import Online
from dicehall_server.seating.roster import Player
from dicehall_server.sockets.handlers import Handlers
from dicehall_server.wire import requests


def visibility_handlers(online: Online) -> Handlers:
    async def set_visibility(socket: Follower, player: Player, request: requests.Visibility) -> None:
        online.set_visible(socket, player, request.visible)

    return {requests.Visibility: set_visibility}
