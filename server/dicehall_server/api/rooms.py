"""Routes about private rooms: invites, a player's rooms and paused matches, and all-time tables."""

from typing import Annotated, Any

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from dicehall_engine import Refusal, view
from dicehall_engine.table import open_table
from dicehall_server import cleaning
from dicehall_server.api.previews import invite_preview
from dicehall_server.api.routing import SignedIn, route
from dicehall_server.api.shapes import RoomInfo
from dicehall_server.lasting_rooms.all_time import AllTime, AllTimeTable
from dicehall_server.lasting_rooms.register import ListedRoom, Register
from dicehall_server.matches.room import Room
from dicehall_server.runtime.limits import Address
from dicehall_server.seating.claims import Claims
from dicehall_server.seating.private_rooms import PrivateRooms
from dicehall_server.wire.marks import Shape

_INVITE = ("game", "players", "options", "turn_seconds", "status", "seats", "host", "room", "slow")


class PausedMatch(Struct):
    match: str
    game: str
    name: str


class PausedMatches(Struct):
    matches: list[PausedMatch]


class OwnRooms(Struct):
    rooms: list[ListedRoom]


class InviteRoutes:
    def __init__(self, private_rooms: PrivateRooms, claims: Claims) -> None:
        self._private_rooms, self._claims = private_rooms, claims

    @route("GET", "/api/rooms/{code}")
    async def room(self, code: str, address: Address) -> Annotated[dict[str, Any], Shape(RoomInfo)]:
        found = await self._private_rooms.find(code, address)
        if isinstance(found, Room):
            match, shown = found.id, view.state(found.state.need_table())
        else:
            empty, _ = open_table(found[1], (), 0, host=-1, gathering=found[2])
            match, shown = None, view.state(empty) | {"status": "closed"}
        return {"match": match} | {name: shown[name] for name in _INVITE if name in shown}

    @route("GET", "/join/{code}")
    async def preview(self, code: str, address: Address, request: Request) -> Response:
        try:
            invite = await self.room(code, address)
        except Refusal:
            # A browser is then led to the page, which says what is wrong in the player's language.
            raise HTTPException(404) from None
        return invite_preview(request, cleaning.code(code), invite)

    @route("GET", "/api/me/paused")
    async def paused(self, me: SignedIn) -> PausedMatches:
        held = (await self._claims.standing(me.id)).room
        paused = []
        for room in dict.fromkeys(filter(None, [held, *await self._claims.aside.matches(me.id)])):
            table = room.state.need_table()
            if table.seating.paused:
                gathering = table.seating.gathering
                paused.append(PausedMatch(room.id, table.setup.game, gathering.name if gathering else ""))
        return PausedMatches(paused)


class LastingRoomRoutes:
    def __init__(self, private_rooms: PrivateRooms, register: Register, all_time: AllTime) -> None:
        self._private_rooms, self._register, self._all_time = private_rooms, register, all_time

    @route("GET", "/api/me/rooms")
    async def own(self, me: SignedIn) -> OwnRooms:
        return OwnRooms(await self._register.rooms_of(me.id))

    @route("DELETE", "/api/me/rooms/{code}", 204)
    async def unlist(self, me: SignedIn, code: str) -> None:
        await self._register.unlist(me.id, code)

    @route("GET", "/api/rooms/{code}/table")
    async def table(self, code: str, address: Address) -> AllTimeTable:
        await self._private_rooms.find(code, address)
        return await self._all_time.table(code)
