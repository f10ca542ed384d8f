"""Routes about matches: the live list and records."""

import asyncio
import re
from typing import Annotated, Any

import msgspec
from starlette.responses import Response

from dicehall_engine import GAMES, Refusal, game_named, view
from dicehall_server.api.http import json_in_pieces
from dicehall_server.api.routing import route
from dicehall_server.api.shapes import LivePage, MatchRecord
from dicehall_server.matches.downloads import Downloads
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.schedule import listed_match
from dicehall_server.runtime.recent import Recent
from dicehall_server.storage.live.store import Store
from dicehall_server.wire.marks import Shape

PAGE_SIZE = 20
LIST_SECONDS = 0.5
"""How long a page of the live list is reused, unless this process sees a match start or end."""

_CURSOR = re.compile(r"[0-9a-f]{37}|")


class LiveQuery(msgspec.Struct):
    game: str = ""
    after: str = ""


class MatchRoutes:
    def __init__(self, store: Store, rooms: Rooms, downloads: Downloads, recent: Recent) -> None:
        self._store, self._rooms = store, rooms
        self._downloads, self._recent = downloads, recent

    @route("GET", "/api/matches")
    async def live(self, query: LiveQuery) -> Annotated[bytes, Shape(LivePage)]:
        games = [game_named(query.game).name] if query.game else list(GAMES)
        if not _CURSOR.fullmatch(query.after):
            raise Refusal("bad_message", "The parameter `after` must be the `next` of an earlier page.")

        async def page() -> bytes:
            keys = await self._store.live(games, query.after, PAGE_SIZE + 1)
            rooms = await asyncio.gather(*(self._rooms.open(listed_match(key)) for key in keys[:PAGE_SIZE]))
            matches = [_glance(room) for room in rooms if room.state.status == "playing"]
            following = keys[-2] if len(keys) > PAGE_SIZE else None
            return msgspec.json.encode({"matches": matches, "next": following})

        question = "live", query.game, query.after, self._rooms.listing_changes
        return await self._recent.answer(question, LIST_SECONDS, page)

    @route("GET", "/api/matches/{match}")
    async def record(self, match: str) -> Annotated[Response, Shape(MatchRecord)]:
        return json_in_pieces(await self._downloads.record(await self._rooms.find(match)))


def _glance(room: Room) -> dict[str, Any]:
    return _fields(room, "game", "players", "options", "seats", "positions") | {
        "turn_seat": room.state.need_table().position.seat,
        "watchers": room.audience.presence.watchers,
    }


def _fields(room: Room, *names: str) -> dict[str, Any]:
    shown = view.state(room.state.need_table())
    return {"match": room.id} | {name: shown[name] for name in names}
