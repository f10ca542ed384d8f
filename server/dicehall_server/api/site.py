"""Routes that a client needs before a match: the games, this server, the queues, and a game's length."""

import msgspec
from starlette.requests import Request

from dicehall_engine import game_named
from dicehall_engine.games import catalogue
from dicehall_server.api.analysis import length_json
from dicehall_server.api.http import address_of, api_route, read_body
from dicehall_server.hall import Hall
from dicehall_server.runtime.network import invite_base
from dicehall_server.version import VERSION
from dicehall_server.wire.requests import Number, Word

QUEUES_SECONDS = 0.5


class LengthQuestion(msgspec.Struct):
    game: Word
    players: Number
    options: dict[str, object] = {}


async def games(request: Request, hall: Hall) -> object:
    return {"games": catalogue()}


async def server(request: Request, hall: Hall) -> object:
    settings = hall.settings
    return {
        "version": VERSION,
        "public_url": invite_base(settings, request.headers.get("host", "")),
        "mail": hall.recovery is not None,
        "turn_seconds": settings.turn_seconds,
    }


async def queues(request: Request, hall: Hall) -> bytes:
    async def work() -> bytes:
        counts = await hall.queueing.counts()
        found = [msgspec.structs.asdict(wanted) | {"waiting": waiting} for wanted, waiting in counts]
        return msgspec.json.encode({"queues": found})

    return await hall.recent.answer("queues", QUEUES_SECONDS if hall.store.peers.shared else 0, work)


async def length(request: Request, hall: Hall) -> bytes:
    asked = await read_body(request, hall, LengthQuestion)
    table = asked.game, asked.players, game_named(asked.game).settle(asked.players, asked.options, True)
    question = ("length", msgspec.json.encode(table))
    asker = address_of(request, hall)
    return await hall.recent.answer(question, 3600, lambda: hall.analyst.run(asker, length_json, *table))


ROUTES = [
    api_route("GET", "/api/games", games),
    api_route("GET", "/api/server", server),
    api_route("GET", "/api/queues", queues),
    api_route("POST", "/api/length", length),
]
