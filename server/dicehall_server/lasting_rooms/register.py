"""Which rooms there are, and whose they are."""

from dataclasses import replace

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from dicehall_engine.gathering import Gathering, Person
from dicehall_engine.table import Setup
from dicehall_server import cleaning
from dicehall_server.accounts.database_documents import accounts
from dicehall_server.lasting_rooms.tables import room_members, rooms
from dicehall_server.matches.room import Room
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.seating.private_rooms import Remembered
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into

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

    def note(self, room: Room, before: MatchState) -> None:
        """This may be lost: the room is written again, for certain, when its match ends."""
        state = room.state
        if (
            lasts(state)
            and not state.continued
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
                await self._database.write(lambda connection: write_room(connection, state))
                saved = _mark(state)
        finally:
            self._unsaved.remove(room)


def lasts(state: MatchState) -> bool:
    return state.table is not None and state.table.seating.gathering is not None


def write_room(connection: Connection, state: MatchState) -> set[str]:
    """Gives the players at the table who still have an account."""
    table = state.need_table()
    seating, gathering = table.seating, table.seating.need_gathering()
    here = {seat.player for seat in seating.seats if seat and not seat.bot}
    owner = gathering.owner.id if gathering.owner else ""
    living = set(connection.scalars(select(accounts.c.id).where(accounts.c.id.in_({*here, owner}))))
    following = replace(table.setup, first_turn=table.turn_id + 1, commitment=None, seed=None)
    values = {
        "name": gathering.name,
        "owner_id": owner if owner in living else None,
        "game": table.setup.game,
        "setup": msgspec.to_builtins(following),
        "locked": gathering.locked,
        "regulars": gathering.regulars,
        "removed": gathering.removed,
        "changed_at": state.shown_at,
        "used_at": state.active_at,
    }
    upsert = insert_into(connection, rooms).values(code=state.code, **values)
    newer = _room.changed_at <= state.shown_at
    connection.execute(upsert.on_conflict_do_update(index_elements=["code"], set_=values, where=newer))
    if members := [{"code": state.code, "player_id": player} for player in sorted(here & living)]:
        connection.execute(insert_into(connection, room_members).on_conflict_do_nothing(), members)
    if gathering.removed:
        shut_out = _member.player_id.in_(gathering.removed)
        connection.execute(room_members.delete().where(_member.code == state.code, shut_out))
    return here & living


def _mark(state: MatchState) -> object:
    """What the register keeps changes only with these."""
    table = state.table
    return table and (table.setup, table.seating.gathering, table.seating.status, table.seating.paused)
