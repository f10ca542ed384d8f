"""How many people are here, for those who wait in a queue."""

import msgspec

from dicehall_server.api.routing import route
from dicehall_server.seating.online import Online


class OnlineCount(msgspec.Struct):
    online: int


class OnlineRoute:
    def __init__(self, online: Online) -> None:
        self._online = online

    @route("GET", "/api/online")
    async def count(self) -> OnlineCount:
        """People with a socket in any process."""
        return OnlineCount(await self._online.count())
