"""Which rooms there are, and whose they are."""

from dataclasses import replace
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Executable, select

from dicehall_engine.gathering import Gathering, Person
from dicehall_engine.table import Setup
from dicehall_server import cleaning
from dicehall_server.accounts.database_documents import accounts, hold_accounts
from dicehall_server.lasting_rooms.tables import room_members, rooms
from dicehall_server.matches.room import Room
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.private_rooms import Remembered
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import built_once, insert_into
from dicehall_server.storage.database.sharing import SharedWrites

MOST_LISTED, PURGE_SIZE = 50, 200

_room, _member = rooms.c, room_members.c


class ListedRoom(Struct):
    code: str
    name: str
    game: str
    used_at: int


class Register:
    def __init__(self, database: Database, life: int, tasks: Tasks, clock: Clock) -> None:
        self._database, self._life, self._tasks, self._clock = database, life, tasks, clock
        self._unsaved: set[Room] = set()
        self._writes = SharedWrites(database, _write_noted, repeatable=True, unhurried=True)

    def note(self, room: Room, before: MatchState) -> None:
        """This may be lost: the room is written again, for certain, when its match ends."""
        state = room.state
        if (
            lasts(state)
            and not state.continued
            and state.over == before.over
            and _mark(state) != _mark(before)
            and room not in self._unsaved
        ):
            self._unsaved.add(room)
            self._tasks.spawn(self._save(room))

    async def recall(self, typed: str) -> Remembered | None:
        code = cleaning.code(typed)
        query = (
            select(rooms, accounts.c.name.label("owner_name"))
            .outerjoin(accounts)
            .where(_room.code == code, _room.used_at > self._clock.now() - self._life)
        )
        row = await self._database.read(lambda connection: connection.execute(query).first())
        if row is None:
            return None
        owner = Person(row.owner_id, row.owner_name) if row.owner_id else None
        gathering = Gathering(row.name, True, row.locked, tuple(row.regulars), tuple(row.removed), owner)
        return code, msgspec.convert(row.setup, Setup), gathering

    async def rooms_of(self, player: str) -> list[ListedRoom]:
        query = (
            select(_room.code, _room.name, _room.game, _room.used_at)
            .join(room_members)
            .where(_member.player_id == player, _room.used_at > self._clock.now() - self._life)
            .order_by(_room.used_at.desc())
            .limit(MOST_LISTED)
        )
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return [ListedRoom(*row) for row in rows]

    async def unlist(self, player: str, typed: str) -> None:
        statement = room_members.delete().where(
            _member.player_id == player, _member.code == cleaning.code(typed)
        )
        await self._database.write(lambda connection: connection.execute(statement).rowcount)

    async def purge(self) -> None:
        idle = select(_room.code).where(_room.used_at <= self._clock.now() - self._life).limit(PURGE_SIZE)
        statement = rooms.delete().where(_room.code.in_(idle))
        while await self._database.write(lambda connection: connection.execute(statement).rowcount):
            pass

    async def _save(self, room: Room) -> None:
        """One write at a time for a room, however fast its host changes it."""
        saved = None
        try:
            while _mark(state := room.state) != saved and state.table:
                await self._writes.add(state)
                saved = _mark(state)
        finally:
            self._unsaved.remove(room)


def lasts(state: MatchState) -> bool:
    return state.table is not None and state.table.seating.gathering is not None


def write_rooms(connection: Connection, states: list[MatchState]) -> set[str]:
    """Gives the players in them who still have an account."""
    # In one order, so that two processes cannot wait for each other's rows.
    states = sorted(states, key=lambda state: (state.code, state.shown_at))
    rows = list({state.code: _row(state) for state in states}.values())
    seated = sorted(
        {
            (state.code, seat.player)
            for state in states
            for seat in state.need_table().seating.seats
            if seat and not seat.bot
        }
    )
    owners = {row["owner_id"] for row in rows} - {None}
    # The accounts before the rooms, as when an account is deleted.
    living = hold_accounts(connection, owners | {player for _, player in seated})
    rows = [row if row["owner_id"] in living else row | {"owner_id": None} for row in rows]
    connection.execute(_keep_newer(connection), rows)
    if members := [{"code": code, "player_id": player} for code, player in seated if player in living]:
        connection.execute(insert_into(connection, room_members).on_conflict_do_nothing(), members)
    for row in rows:
        if row["removed"]:
            shut_out = _member.player_id.in_(row["removed"])
            connection.execute(room_members.delete().where(_member.code == row["code"], shut_out))
    return living


@built_once
def _keep_newer(connection: Connection) -> Executable:
    insert = insert_into(connection, rooms)
    return insert.on_conflict_do_update(
        index_elements=["code"],
        set_={each.name: insert.excluded[each.name] for each in _room if not each.primary_key},
        where=_room.changed_at <= insert.excluded.changed_at,
    )


def _write_noted(connection: Connection, states: list[MatchState]) -> list[bool]:
    write_rooms(connection, states)
    return [True] * len(states)


def _row(state: MatchState) -> dict[str, Any]:
    table = state.need_table()
    gathering = table.seating.need_gathering()
    following = replace(table.setup, first_turn=table.turn_id + 1, commitment=None, seed=None)
    return {
        "code": state.code,
        "name": gathering.name,
        "owner_id": gathering.owner and gathering.owner.id,
        "game": table.setup.game,
        "setup": msgspec.to_builtins(following),
        "locked": gathering.locked,
        "regulars": gathering.regulars,
        "removed": gathering.removed,
        "changed_at": state.shown_at,
        "used_at": state.active_at,
    }


def _mark(state: MatchState) -> object:
    """What the register keeps changes only with these."""
    table = state.table
    return table and (table.setup, table.seating.gathering, table.seating.status, table.seating.paused)
