"""All that can be shown of a tournament, read once for each of its versions however many ask."""

import asyncio
from collections.abc import Callable
from functools import partial

from cachetools import TTLCache
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, exists, select

from dicehall_engine import Refusal
from dicehall_server import cleaning
from dicehall_server.accounts.database_documents import accounts
from dicehall_server.runtime.limits import Address, Limits
from dicehall_server.seating.codes import is_code
from dicehall_server.storage.database.database import Database
from dicehall_server.tournaments import records
from dicehall_server.tournaments.progress import TournamentStatus
from dicehall_server.tournaments.records import CODE_LENGTH, Entry, Pairing, Stored, no_tournament
from dicehall_server.tournaments.standings import Entrant, best_player, standings
from dicehall_server.tournaments.tables import tournament_entries, tournament_tables, tournaments

KEPT_ROWS, KEPT_SECONDS = 100_000, 10
"""A player's change of name is no new version, so it shows after that long at most."""
RUSH_SECONDS = 0.0001
"""For each entrant."""

_row, _entry = tournaments.c, tournament_entries.c


class Heading(Struct, frozen=True):
    code: str
    version: int
    status: TournamentStatus


class Book(Struct, frozen=True):
    tournament: Stored
    organiser_name: str | None
    entries: dict[str, Entry]
    tables: list[Pairing]
    standings: list[Entrant]
    best: Entrant | None


class Books:
    def __init__(self, database: Database, public_name: Callable[[str, str], str], limits: Limits) -> None:
        self._database, self._public_name, self._wrong_codes = database, public_name, limits.wrong_codes
        self._kept: TTLCache[str, Book] = TTLCache(
            KEPT_ROWS, KEPT_SECONDS, getsizeof=lambda book: 10 + len(book.entries) + len(book.tables)
        )
        self._reading: dict[str, asyncio.Future[Book]] = {}

    async def find(self, typed: str, player: str | None, address: Address) -> Heading:
        """For a code that came from a client. Wrong ones count as wrong room codes do."""
        code = cleaning.code(typed)
        try:
            self._wrong_codes.check(address)
        except Refusal:
            # A classmate's guesses must not shut out those who are past guessing.
            if not (player and is_code(code, CODE_LENGTH) and await self._takes_part(code, player)):
                raise
        if is_code(code, CODE_LENGTH) and (found := await self.heading(code)):
            return found
        self._wrong_codes.count(address)
        raise no_tournament()

    async def _takes_part(self, code: str, player: str) -> bool:
        entered = exists().where(_entry.code == code, _entry.player == player)
        query = select(_row.code).where(_row.code == code, (_row.organiser_id == player) | entered)
        return bool(await self._database.read(lambda connection: connection.scalar(query)))

    async def heading(self, code: str) -> Heading | None:
        query = select(_row.code, _row.version, _row.status).where(_row.code == code)
        row = await self._database.read(lambda connection: connection.execute(query).first())
        return None if row is None else Heading(*row)

    async def open(self, typed: str, player: str | None, address: Address) -> Book:
        """At least as new as the call."""
        heading = await self.find(typed, player, address)
        code, book = heading.code, self._kept.get(heading.code)
        while book is None or book.tournament.version < heading.version:
            if code not in self._reading:
                self._reading[code] = asyncio.ensure_future(self._keep(code))
            book = await asyncio.shield(self._reading[code])
            if book.tournament.version < heading.version:
                # It changes faster than it can be read, as in a rush of entries. Let more share a reading.
                await asyncio.sleep(len(book.entries) * RUSH_SECONDS)
                book = self._kept.get(code)
        return book

    async def _keep(self, code: str) -> Book:
        try:
            book = self._kept[code] = await self._database.read(partial(self.read, code))
        finally:
            del self._reading[code]
        return book

    def read(self, code: str, connection: Connection) -> Book:
        tournament = records.read(connection, code)
        # On PostgreSQL each of these reads may see a later moment than the one before.
        tables = records.pairings(connection, code, tournament_tables.c.round <= tournament.progress.round)
        entries = records.entries(connection, code)
        if tournament.public:
            entries = [
                replace(each, name=each.name and self._public_name(each.player, each.name))
                for each in entries
            ]
        ranked = standings(tournament, entries, tables)
        organiser = connection.scalar(select(accounts.c.name).where(accounts.c.id == tournament.organiser))
        best = best_player(tournament, ranked, tables) if any(each.losses for each in tables) else None
        return Book(tournament, organiser, {each.player: each for each in entries}, tables, ranked, best)
