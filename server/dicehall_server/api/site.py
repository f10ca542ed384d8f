"""Routes that a client needs before a match: the games, this server, and the queues."""

from typing import Annotated, Any

import msgspec
from msgspec import Struct
from starlette.requests import Request

from dicehall_engine.games import catalogue
from dicehall_server.api.routing import route
from dicehall_server.api.shapes import Catalogue, QueueList
from dicehall_server.runtime.network import invite_base
from dicehall_server.runtime.recent import Recent
from dicehall_server.seating.queueing import Queueing
from dicehall_server.settings import Settings
from dicehall_server.version import VERSION
from dicehall_server.wire.marks import Shape

QUEUES_SECONDS = 0.5


class ServerInfo(Struct):
    version: str
    public_url: str | None
    mail: bool
    turn_seconds: float
    database: bool


class SiteRoutes:
    def __init__(
        self, settings: Settings, database: bool, queueing: Queueing, recent: Recent, shared: bool
    ) -> None:
        self._settings, self._queueing, self._recent = settings, queueing, recent
        self._database = database
        self._queues_seconds = QUEUES_SECONDS if shared else 0

    @route("GET", "/api/games")
    async def games(self) -> Annotated[dict[str, Any], Shape(Catalogue)]:
        return {"games": catalogue()}

    @route("GET", "/api/server")
    async def server(self, request: Request) -> ServerInfo:
        settings = self._settings
        public_url = invite_base(settings, request.headers.get("host", ""))
        return ServerInfo(VERSION, public_url, bool(settings.mail), settings.turn_seconds, self._database)

    @route("GET", "/api/queues")
    async def queues(self) -> Annotated[bytes, Shape(QueueList)]:
        async def work() -> bytes:
            counts = await self._queueing.counts()
            found = [msgspec.structs.asdict(wanted) | {"waiting": waiting} for wanted, waiting in counts]
            return msgspec.json.encode({"queues": found})

        return await self._recent.answer("queues", self._queues_seconds, work)
