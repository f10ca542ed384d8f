"""A round's tables, with the state of those in play: what a wall shows."""

import asyncio
from typing import Annotated, Any

from msgspec import Struct

from dicehall_engine import view
from dicehall_server.matches.rooms import Rooms
from dicehall_server.tournaments.books import Book
from dicehall_server.tournaments.records import Pairing
from dicehall_server.wire.marks import Shape
from dicehall_server.wire.shapes import State


class TournamentSeat(Struct):
    id: str | None
    name: str
    bot: bool
    rank: int | None = None
    points: float | None = None


class TournamentTable(Struct):
    number: int
    match: str
    over: bool
    seats: list[TournamentSeat]
    state: Annotated[dict[str, Any], Shape(State)] | None


class TournamentTables(Struct):
    """Those in play come first."""

    round: int
    total: int
    tables: list[TournamentTable]


async def boards(rooms: Rooms, book: Book, round: int, start: int, count: int) -> TournamentTables:
    tables = sorted((each for each in book.tables if each.round == round), key=lambda each: bool(each.scores))
    shown = await asyncio.gather(*(_board(rooms, book, each) for each in tables[start : start + count]))
    return TournamentTables(round, len(tables), shown)


async def _board(rooms: Rooms, book: Book, pairing: Pairing) -> TournamentTable:
    seats = [TournamentSeat(player, book.entries[player].name or "", False) for player in pairing.players]
    seats += [TournamentSeat(None, bot.name, True) for bot in pairing.bots]
    for seat, score in zip(seats, pairing.scores or (), strict=False):
        seat.rank, seat.points = score.rank, score.points
    table = None if pairing.scores else (await rooms.open(pairing.match)).state.table
    return TournamentTable(
        pairing.number, pairing.match, bool(pairing.scores), seats, view.state(table) if table else None
    )
