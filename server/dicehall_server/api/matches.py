"""Routes about matches: the live list, records, reviews and rooms."""

import asyncio
import re
from typing import Any

import msgspec
from starlette.requests import Request

from dicehall_engine import GAMES, Refusal, game_named, view
from dicehall_server.api.analysis import review_json
from dicehall_server.api.http import address_of, api_route
from dicehall_server.hall import Hall
from dicehall_server.matches.room import Room
from dicehall_server.matches.schedule import listed_match
from dicehall_server.matches.state import Events, MatchState, replay

RECORD_FORMAT = 1
PAGE_SIZE = 20
LIST_SECONDS = 0.5
"""How long a page of the live list is reused, unless this process sees a match start or end."""

_CURSOR = re.compile(r"[0-9a-f]{37}|")


async def live_matches(request: Request, hall: Hall) -> bytes:
    game, after = request.query_params.get("game", ""), request.query_params.get("after", "")
    games = [game_named(game).name] if game else list(GAMES)
    if not _CURSOR.fullmatch(after):
        raise Refusal("bad_message", "The parameter `after` must be the `next` of an earlier page.")

    async def page() -> bytes:
        keys = await hall.store.live(games, after, PAGE_SIZE + 1)
        rooms = await asyncio.gather(*(hall.rooms.open(listed_match(key)) for key in keys[:PAGE_SIZE]))
        matches = [_glance(room) for room in rooms if room.state.status == "playing"]
        return msgspec.json.encode({"matches": matches, "next": keys[-2] if len(keys) > PAGE_SIZE else None})

    return await hall.recent.answer(("live", game, after, hall.rooms.listing_changes), LIST_SECONDS, page)


async def record(request: Request, hall: Hall) -> bytes:
    return await _record(hall, await hall.rooms.find(request.path_params["match"]))


async def review(request: Request, hall: Hall) -> bytes:
    """Only once the match is over, so that nobody seated gets hints."""
    room = await hall.rooms.find(request.path_params["match"])
    if room.state.status not in ("finished", "closed"):
        raise Refusal("not_finished", "A match can be reviewed once it has finished.")

    async def work() -> bytes:
        return await hall.analyst.run(address_of(request, hall), review_json, await _record(hall, room))

    return await hall.recent.answer(("review", room.id, room.state.chain), 600, work)


async def room_by_code(request: Request, hall: Hall) -> object:
    room = await hall.lobby.room_for(request.path_params["code"], address_of(request, hall))
    shown_state = view.state(room.state.need_table())
    shown = ("game", "players", "options", "turn_seconds", "status", "seats", "host")
    return {"match": room.id} | {name: shown_state[name] for name in shown}


async def _record(hall: Hall, room: Room) -> bytes:
    async def work() -> bytes:
        events: Events = []
        state = await replay(MatchState(), await hall.store.read(room.id), events)
        shown_state = view.state(state.need_table())
        return msgspec.json.encode(
            {
                "format": RECORD_FORMAT,
                "match": room.id,
                "seq": state.seq,
                "state": shown_state,
                "events": events,
            }
        )

    return await hall.recent.answer(("record", room.id, room.state.head), 60, work)


def _glance(room: Room) -> dict[str, Any]:
    table = room.state.need_table()
    shown_state = view.state(table)
    return (
        {"match": room.id}
        | {name: shown_state[name] for name in ("game", "players", "options", "seats", "positions")}
        | {"turn_seat": table.position.seat, "watchers": room.audience.presence.watchers}
    )


ROUTES = [
    api_route("GET", "/api/matches", live_matches),
    api_route("GET", "/api/matches/{match}", record),
    api_route("GET", "/api/matches/{match}/review", review),
    api_route("GET", "/api/rooms/{code}", room_by_code),
]
