"""Ended matches, in the database. A match is saved when it ends, and again just before its live log goes.

The row is what makes a result count exactly once: features record it in the transaction that inserts the
row, and never otherwise.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Executable,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    bindparam,
    case,
    column,
    select,
    table,
)

from dicehall_server.matches.erasing import Names
from dicehall_server.matches.packing import pack_log, unpack_log
from dicehall_server.matches.results import Abandonment, MatchResult, abandonment_of, result_of
from dicehall_server.matches.room import Room
from dicehall_server.matches.state import MatchState
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import Unavailable
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import built_once, insert_into, metadata
from dicehall_server.storage.database.sharing import SharedReads, SharedWrites
from dicehall_server.storage.live.store import ID_LENGTH

PURGE_SIZE = 200

archived_matches = Table(
    "archived_matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("shown_at", BigInteger, nullable=False, index=True),
    Column("ending", LargeBinary, nullable=False, doc="The id of the record that ended the match"),
    Column("ended_length", Integer, nullable=False),
    Column("length", Integer, nullable=False),
    Column("epilogue", LargeBinary, nullable=False, doc="Later records: who left, and the rematch vote"),
    Column("log", LargeBinary, nullable=False),
)
archived_names = Table(
    "archived_names",
    metadata,
    Column("match_id", Text, ForeignKey("archived_matches.id", ondelete="CASCADE"), primary_key=True),
    Column("person", Text, primary_key=True, doc="An account that the log names"),
    Column(
        "account_id", Text, ForeignKey("accounts.id", ondelete="SET NULL"), index=True, doc="Until it goes"
    ),
)
_row = archived_matches.c
_account = table("accounts", column("id")).c.id
_LIVING = select(_account).where(_account == bindparam("who")).scalar_subquery()
_READ = select(
    _row.ended_length, case((_row.ended_length > bindparam("start"), _row.log)), _row.epilogue
).where(_row.id == bindparam("match"), _row.shown_at > bindparam("oldest"))
_HELD = select(_row.id).where(_row.id.in_(bindparam("matches", expanding=True)))
_SAME = (_row.id == bindparam("match")) & (_row.ending == bindparam("ended_by"))
_EXTEND = archived_matches.update().where(_SAME, _row.length <= bindparam("new_length"))

Recorder = Callable[[Connection, list[MatchResult]], None]
Judge = Callable[[Connection, list[MatchResult | Abandonment]], None]


class EndedMatch(Struct, frozen=True):
    id: str
    state: MatchState
    records: list[bytes]
    """The last of the log up to `state`: all of it, or only what follows the ending."""

    @property
    def whole(self) -> bool:
        return len(self.records) == self.state.length


class Archive:
    def __init__(self, database: Database, keep: int, clock: Clock) -> None:
        self._database, self._keep, self._clock = database, keep, clock
        self._writes = SharedWrites(database, self.store, durable=True, repeatable=True, unhurried=True)
        self._holds = SharedReads(database, _holds)
        self.recorders: list[Recorder] = []
        """Each is given every finished match once, in a database thread. If one fails, none has run."""
        self.judges: list[Judge] = []
        """As recorders, and after them, but also given the matches that were closed in play."""
        self.keepers: list[Callable[[Connection, list[EndedMatch]], None]] = []
        """Last in the same transaction. Each is given an ended match every time it is saved unsettled."""

    async def save(self, room: Room) -> None:
        """Any process may run this, more than once."""
        if self._database.down:
            raise Unavailable
        state = room.state
        assert state.ending
        for start in (state.ending.length, 0) if state.settled else (0,):
            records = (await room.records(start))[: state.length - start]
            if not records or records[-1][:ID_LENGTH] != state.head:
                room.doubt()
                raise Unavailable
            if await self._writes.add(EndedMatch(room.id, state, records)):
                return

    def store(self, connection: Connection, matches: Sequence[EndedMatch]) -> list[bool]:
        stored = store_matches(connection, matches, self.recorders, self.judges)
        if unsettled := [match for match in matches if not match.state.settled]:
            for keep in self.keepers:
                keep(connection, unsettled)
        return stored

    async def read(self, match: str, start: int = 0) -> list[bytes]:
        """Nothing, if the match is not here or has expired."""
        # Each rematch is looked for here before it is made, so most reads find nothing.
        if not await self._holds.add(match):
            return []
        wanted = {"match": match, "start": start, "oldest": self._clock.now() - self._keep}

        def fetch(connection: Connection) -> list[bytes]:
            for ended_length, packed, epilogue in connection.execute(_READ, wanted):
                if packed is None:
                    return unpack_log(epilogue)[start - ended_length :]
                return (unpack_log(packed) + unpack_log(epilogue))[start:]
            return []

        return await self._database.read(fetch)

    async def purge(self) -> None:
        expired = select(_row.id).where(_row.shown_at <= self._clock.now() - self._keep).limit(PURGE_SIZE)
        statement = archived_matches.delete().where(_row.id.in_(expired))
        while await self._database.write(lambda connection: connection.execute(statement).rowcount):
            pass


def store_matches(
    connection: Connection,
    matches: Sequence[EndedMatch],
    recorders: Sequence[Recorder],
    judges: Sequence[Judge] = (),
) -> list[bool]:
    """For each, False if only its epilogue was given and the rest is not here."""
    # In one order, so that two processes cannot wait for each other's rows.
    ordered = sorted(matches, key=lambda each: each.id)
    whole = [match for match in ordered if match.whole]
    new = set(connection.scalars(_insert(connection), list(map(_values, whole)))) if whole else set()
    stored, results = {}, []
    for match in ordered:
        if match.whole and match.id in new:
            new.remove(match.id)
            # A match that was settled elsewhere is in its players' histories already.
            if not match.state.settled:
                results.append(result_of(match.id, match.state) or abandonment_of(match.state))
        elif match.whole:
            _store_again(connection, match)
        stored[match.id] = match.whole or _extend(connection, match)
    named = [
        {"match_id": match.id, "person": each, "who": each}
        for match in whole
        for each in sorted(Names(match.records).accounts)
    ]
    if named:
        connection.execute(_index_names(connection), named)
    if finished := [result for result in results if isinstance(result, MatchResult)]:
        for record in recorders:
            record(connection, finished)
    if ended := [result for result in results if result]:
        for judge in judges:
            judge(connection, ended)
    return [stored[match.id] for match in matches]


def _holds(connection: Connection, matches: list[str]) -> list[bool]:
    held = set(connection.scalars(_HELD, {"matches": matches}))
    return [match in held for match in matches]


@built_once
def _insert(connection: Connection) -> Executable:
    """It gives the ids of the matches that are new here."""
    return insert_into(connection, archived_matches).on_conflict_do_nothing().returning(_row.id)


@built_once
def _index_names(connection: Connection) -> Executable:
    return insert_into(connection, archived_names).values(account_id=_LIVING).on_conflict_do_nothing()


def _values(match: EndedMatch) -> dict[str, Any]:
    state, ending = match.state, match.state.ending
    assert ending
    return {
        "id": match.id,
        "game": state.need_table().setup.game,
        "status": state.status,
        "shown_at": state.shown_at,
        "ending": ending.head,
        "ended_length": ending.length,
        "length": state.length,
        "epilogue": pack_log(match.records[ending.length :]),
        "log": pack_log(match.records[: ending.length]),
    }


def _store_again(connection: Connection, match: EndedMatch) -> None:
    """A failover can undo an ending, and the match then ends again. The first result stands."""
    state, ending = match.state, match.state.ending
    assert ending
    ended_otherwise = archived_matches.update().where(_row.id == match.id, _row.ending != ending.head)
    connection.execute(ended_otherwise, _values(match))
    _extend(connection, EndedMatch(match.id, state, match.records[ending.length :]))


def _extend(connection: Connection, match: EndedMatch) -> bool:
    """Whether the match is here, with this epilogue or a longer one."""
    state = match.state
    assert state.ending
    same = {"match": match.id, "ended_by": state.ending.head}
    values = {"length": state.length, "shown_at": state.shown_at, "epilogue": pack_log(match.records)}
    updated = connection.execute(_EXTEND, same | values | {"new_length": state.length})
    return bool(updated.rowcount or connection.execute(select(_row.id).where(_SAME), same).first())
