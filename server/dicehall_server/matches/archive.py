"""Ended matches, in the database. A match is saved when it ends, and again just before its live log goes.

The row is what makes a result count exactly once: features record it in the transaction that inserts the
row, and never otherwise.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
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
from dicehall_server.storage.database.schema import insert_into, metadata
from dicehall_server.storage.database.sharing import SharedWrites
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

Recorder = Callable[[Connection, list[MatchResult]], None]
Judge = Callable[[Connection, list[MatchResult | Abandonment]], None]


class EndedMatch(Struct, frozen=True):
    id: str
    state: MatchState
    records: list[bytes]
    """The last of the log up to `state`: all of it, or only what follows the ending."""


class Archive:
    def __init__(self, database: Database, keep: int, clock: Clock) -> None:
        self._database, self._keep, self._clock = database, keep, clock
        self._writes = SharedWrites(database, self.store, durable=True, repeatable=True, unhurried=True)
        self.recorders: list[Recorder] = []
        """Each is given every finished match once, in a database thread. If one fails, none has run."""
        self.judges: list[Judge] = []
        """As recorders, and after them, but also given the matches that were closed in play."""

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
        return store_matches(connection, matches, self.recorders, self.judges)

    async def read(self, match: str, start: int = 0) -> list[bytes]:
        """Nothing, if the match is not here or has expired."""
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
    stored, results = {}, []
    # In one order, so that two processes cannot wait for each other's rows.
    for match in sorted(matches, key=lambda each: each.id):
        whole = len(match.records) == match.state.length
        stored[match.id] = whole or _extend(connection, match)
        # A match that was settled elsewhere is in its players' histories already.
        if whole and _insert(connection, match) and not match.state.settled:
            results.append(result_of(match.id, match.state) or abandonment_of(match.state))
    named = [
        {"match_id": match.id, "person": each, "who": each}
        for match in sorted(matches, key=lambda each: each.id)
        if len(match.records) == match.state.length
        for each in sorted(Names(match.records).accounts)
    ]
    if named:
        index = insert_into(connection, archived_names).values(account_id=_LIVING)
        connection.execute(index.on_conflict_do_nothing(), named)
    if finished := [result for result in results if isinstance(result, MatchResult)]:
        for record in recorders:
            record(connection, finished)
    if ended := [result for result in results if result]:
        for judge in judges:
            judge(connection, ended)
    return [stored[match.id] for match in matches]


def _insert(connection: Connection, match: EndedMatch) -> bool:
    """Whether the match is new here."""
    state, ending = match.state, match.state.ending
    assert ending
    values = {
        "game": state.need_table().setup.game,
        "status": state.status,
        "shown_at": state.shown_at,
        "ending": ending.head,
        "ended_length": ending.length,
        "length": state.length,
        "epilogue": pack_log(match.records[ending.length :]),
        "log": pack_log(match.records[: ending.length]),
    }
    insert = insert_into(connection, archived_matches).on_conflict_do_nothing()
    if connection.execute(insert, values | {"id": match.id}).rowcount:
        return True
    # A failover can undo an ending, and the match then ends again. The first result stands.
    connection.execute(
        archived_matches.update().where(_row.id == match.id, _row.ending != ending.head), values
    )
    _extend(connection, EndedMatch(match.id, state, match.records[ending.length :]))
    return False


def _extend(connection: Connection, match: EndedMatch) -> bool:
    """Whether the match is here, with this epilogue or a longer one."""
    state = match.state
    assert state.ending
    same = (_row.id == match.id) & (_row.ending == state.ending.head)
    values = {"length": state.length, "shown_at": state.shown_at, "epilogue": pack_log(match.records)}
    updated = connection.execute(archived_matches.update().where(same, _row.length <= state.length), values)
    return bool(updated.rowcount or connection.execute(select(_row.id).where(same)).first())
