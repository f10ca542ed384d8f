"""What staff can see of a match and do to it. Only a server can do either, since it takes the live store."""

import asyncio
from typing import Literal

from msgspec import Struct

from dicehall_engine import GAMES, Refusal, facts
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.schedule import listed_match
from dicehall_server.moderation.audit import Actor, Audit
from dicehall_server.seating.claims import Claims
from dicehall_server.seating.codes import Codes
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.live.store import Store

MOST_LISTED = 30


class SeatSummary(Struct):
    id: str | None
    """Null for a bot, and for an account that has gone."""
    name: str
    left: bool


class MatchSummary(Struct):
    """Built field by field, so that it can hold neither a seed nor a room's code."""

    id: str
    game: str
    status: str
    origin: str | None
    at: int
    """When it last changed."""
    seats: list[SeatSummary]


class Errand(Struct, frozen=True):
    kind: Literal["public", "match", "code", "seat_of", "close"]
    subject: str = ""
    actor: Actor | None = None
    reason: str = ""


class LiveMatches:
    def __init__(
        self, store: Store, rooms: Rooms, claims: Claims, codes: Codes, database: Database, audit: Audit
    ) -> None:
        self._store, self._rooms, self._claims, self._codes = store, rooms, claims, codes
        self._database, self._audit = database, audit

    async def run(self, errand: Errand) -> list[MatchSummary]:
        return [_summary(room) for room in await self._rooms_for(errand) if room and room.state.table]

    async def _rooms_for(self, errand: Errand) -> list[Room | None]:
        match errand.kind:
            case "public":
                keys = await self._store.live(list(GAMES), "", MOST_LISTED)
                return list(await asyncio.gather(*(self._rooms.open(listed_match(key)) for key in keys)))
            case "match":
                return [await self._rooms.open(errand.subject)]
            case "code":
                match = await self._codes.match_for(errand.subject)
                return [await self._rooms.open(match)] if match else []
            case "seat_of":
                return [(await self._claims.standing(errand.subject)).room]
            case "close":
                return [await self._close(errand)]

    async def _close(self, errand: Errand) -> Room:
        room, actor = await self._rooms.find(errand.subject), errand.actor
        assert actor
        if not await room.ask(lambda state, now: None if state.over else facts.Close()):
            raise Refusal("already_over", f"This match is already {room.state.status}.")
        await self._database.write(
            lambda db: self._audit.record(db, actor, "close_match", match=room.id, reason=errand.reason)
        )
        return room


def _summary(room: Room) -> MatchSummary:
    state, table = room.state, room.state.need_table()
    seats = [
        SeatSummary(None if seat.bot else seat.player, seat.name, seat.left)
        for seat in table.seating.seats
        if seat
    ]
    return MatchSummary(
        room.id, table.setup.game, table.seating.status, state.origin.kind, state.shown_at, seats
    )
