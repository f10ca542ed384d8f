"""Brings a round's matches into line with the database: seated, paused or not, and told when time is up.

Any process may visit, at any moment and again, since each step looks at the match's log first.
"""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from msgspec import Struct
from sqlalchemy import Connection, select

from dicehall_engine import facts
from dicehall_engine.seating import Seat
from dicehall_engine.table import Fixture, Setup
from dicehall_server.accounts.database_documents import accounts, profile_in
from dicehall_server.accounts.profiles import Profile
from dicehall_server.matches.erasing import ERASED_NAME
from dicehall_server.matches.records import Opening, Origin
from dicehall_server.matches.room import Room
from dicehall_server.matches.rooms import Rooms
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.seating.claims import Claims, Standing
from dicehall_server.seating.online import Online
from dicehall_server.seating.roster import Roster
from dicehall_server.seating.seater import Reservation, Seater, move_on
from dicehall_server.tournaments import records
from dicehall_server.tournaments.records import Entry, Pairing, Stored
from dicehall_server.tournaments.tables import tournament_entries, tournament_tables

ORIGIN = "tournament"
TABLES_AT_ONCE = 32
"""Few enough that a claim is confirmed long before anyone takes it for a dead process's."""

_entry, _table = tournament_entries.c, tournament_tables.c


class Visit(Struct, frozen=True):
    tournament: Stored
    tables: list[Pairing]
    """Those with no result."""
    entries: dict[str, Entry]
    profiles: dict[str, Profile]
    over: frozenset[str]
    """The matches of the round before."""
    roll_call: bool
    first: bool
    """No process has set out to seat this round before."""


def prepare(connection: Connection, tournament: Stored, roll_call: bool, first: bool) -> Visit:
    code, round = tournament.code, tournament.progress.round
    documents = (
        select(accounts.c.document).join(tournament_entries).where(_entry.code == code, _entry.state == "in")
    )
    before = select(_table.match_id).where(_table.code == code, _table.round == round - 1)
    return Visit(
        tournament,
        records.pairings(connection, code, _table.round == round, _table.scores.is_(None)),
        {entry.player: entry for entry in records.entries(connection, code)},
        {profile.id: profile for profile in map(profile_in, connection.scalars(documents).all())},
        frozenset(connection.scalars(before)),
        roll_call,
        first,
    )


class Visits:
    def __init__(
        self,
        rooms: Rooms,
        seater: Seater,
        claims: Claims,
        roster: Roster,
        online: Online,
        public_name: Callable[[str, str], str],
        clock: Clock,
    ) -> None:
        self._rooms, self._seater, self._claims, self._roster = rooms, seater, claims, roster
        self._online, self._public_name, self._clock = online, public_name, clock

    async def make(self, visit: Visit) -> None:
        """A table that fails holds up no other. Its failure is raised at the end."""
        turn = asyncio.Semaphore(TABLES_AT_ONCE)

        async def in_turn(table: Pairing) -> None:
            async with turn:
                await self._visit(visit, table)

        for outcome in await asyncio.gather(*map(in_turn, visit.tables), return_exceptions=True):
            if outcome:
                raise outcome

    async def unseat(self, player: str, match: str) -> None:
        await (await self._rooms.open(match)).ask(partial(_leave, player))

    async def _visit(self, visit: Visit, table: Pairing) -> None:
        progress = visit.tournament.progress
        # Until another process may visit, the match cannot be in the archive, and a query is saved.
        unmade = visit.first and self._clock.now() < progress.busy_until
        room = self._rooms.room(table.match, new=True) if unmade else await self._rooms.open(table.match)
        while room.state.table is None:
            await self._seat(visit, table, room)
        for player in table.players:
            if player not in visit.profiles:
                await room.ask(partial(_leave, player))
            elif not progress.seated:
                # Whoever opened the match may have died before telling anyone.
                self._roster.moved(player)
            elif visit.roll_call and not await self._online.has(player):
                await room.ask(partial(_play_for, player))
        seating = room.state.need_table().seating
        if progress.phase == "last_lap" and not seating.last_lap:
            await room.ask(_call_time)
        if progress.paused != seating.paused:
            await room.ask(partial(_pause, progress.paused))

    async def _seat(self, visit: Visit, table: Pairing, room: Room) -> None:
        """Every process chooses the same claims, until one is voided. Then it tries again with new ones."""
        tournament, attempt = visit.tournament, len(room.state.voided)
        terms = tournament.terms
        found = await asyncio.gather(
            *(
                self._reserve(visit, player, room, f"{ORIGIN}-{room.id}-{seat}-{attempt}")
                for seat, player in enumerate(table.players)
            )
        )
        reserved = [each for each in found if each]
        people = [
            self._seat_of(visit, player, each) for player, each in zip(table.players, found, strict=True)
        ]
        fixture = Fixture(tournament.code, table.round, table.number)
        setup = Setup(
            terms.game, terms.players, terms.options, terms.turn_seconds, hurries=True, fixture=fixture
        )
        opening = Opening(setup, (*people, *table.bots), host=-1, origin=Origin(ORIGIN, tournament.code))
        if await self._seater.open(room, reserved, lambda holding: opening if holding == reserved else None):
            for each in reserved:
                with contextlib.suppress(Unavailable):
                    await move_on(each.claimed)

    async def _reserve(self, visit: Visit, player: str, room: Room, id: str) -> Reservation | None:
        if player not in visit.profiles:
            return None
        claim = self._seater.claim(room.id, id)
        known = await self._claims.standing(player, claim, visit.over)
        return await self._seater.reserve_for(visit.profiles[player], claim, _can_come, known)

    def _seat_of(self, visit: Visit, player: str, reservation: Reservation | None) -> Seat:
        name = visit.entries[player].name or ERASED_NAME
        shown = self._public_name(player, name) if visit.tournament.public else name
        return (
            replace(reservation.seat, name=shown)
            if reservation
            else Seat(player, shown, auto=True, left=True)
        )


def _can_come(standing: Standing) -> bool:
    """Whatever was only passing the time is given up, but nobody is taken from other people in mid-match."""
    if not (standing.room and standing.tied):
        return True
    table = standing.room.state.need_table()
    seating = table.seating
    alone = seating.humans == seating.seats_of(standing.player)
    return not table.setup.fixture and (alone or seating.status == "waiting")


def _leave(player: str, state: MatchState, now: int) -> facts.Leave | None:
    seat = state.seat_of(player)
    return None if seat is None or state.over else facts.Leave(seat)


def _play_for(player: str, state: MatchState, now: int) -> facts.SetAuto | None:
    seat, seating = state.seat_of(player), state.need_table().seating
    if seat is None or state.over or seat in seating.attended or seating.occupant(seat).auto:
        return None
    return facts.SetAuto(seat, True)


def _call_time(state: MatchState, now: int) -> facts.CallTime | None:
    return None if state.over or state.need_table().seating.last_lap else facts.CallTime()


def _pause(paused: bool, state: MatchState, now: int) -> facts.SetPaused | None:
    return None if state.over or state.need_table().seating.paused == paused else facts.SetPaused(paused)
