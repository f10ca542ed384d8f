"""Lasting documents in the database. A profile has columns beside it, for searches and for other tables."""

import unicodedata
from collections.abc import Callable, Collection
from typing import Any

import msgspec
from sqlalchemy import BigInteger, Column, Connection, LargeBinary, Table, Text, bindparam, select

from dicehall_server.accounts.profiles import Profile
from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.schema import insert_into, metadata
from dicehall_server.storage.database.sharing import SharedReads, SharedWrites

PURGE_SIZE = 50

accounts = Table(
    "accounts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("search_name", Text, nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
    Column("expires", BigInteger, nullable=False, index=True),
    Column("document", LargeBinary, nullable=False),
)
lasting_documents = Table(
    "lasting_documents",
    metadata,
    Column("id", Text, primary_key=True),
    Column("expires", BigInteger, nullable=False, index=True),
    Column("document", LargeBinary, nullable=False),
)

_LIVING = select(accounts.c.id).where(accounts.c.id.in_(bindparam("ids", expanding=True)))
_HELD = _LIVING.order_by(accounts.c.id).with_for_update(read=True, key_share=True)
_UNEXPIRED = {
    table: select(table.c.id, table.c.document).where(
        table.c.id.in_(bindparam("ids", expanding=True)), table.c.expires > bindparam("now")
    )
    for table in (accounts, lasting_documents)
}
_decode_profile = msgspec.json.Decoder(tuple[int, Profile]).decode


def profile_in(document: bytes) -> Profile:
    return _decode_profile(document)[1]


def with_accounts(connection: Connection, players: Collection[str]) -> set[str]:
    """Those of them whose accounts are still there."""
    return set(connection.scalars(_LIVING, {"ids": list(players)}))


def hold_accounts(connection: Connection, players: Collection[str]) -> set[str]:
    """As `with_accounts`, and nobody can delete those until this transaction ends."""
    return set(connection.scalars(_HELD, {"ids": list(players)}))


def search_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


class DatabaseDocuments:
    """A feature's rows go with their account, deleted or expired, by a foreign key to `accounts`."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self.clock = database, clock
        # Guests come in rushes.
        self._creations = SharedWrites(database, self._create)
        self._reads = SharedReads(database, self._read)
        self.before_deleting: list[Callable[[Connection, list[str]], None]] = []
        """For what a foreign key cannot do. Each gets the ids, in the transaction that deletes them."""

    async def get(self, key: str) -> bytes | None:
        return await self._reads.add(key)

    async def swap(self, key: str, old: bytes | None, new: bytes | None, expires: int) -> bool:
        if old is None:
            return await self._creations.add((key, new, expires)) if new else await self.get(key) is None
        return await self._database.write(lambda connection: self.put(connection, key, old, new, expires))

    def put(
        self, connection: Connection, key: str, old: bytes | None, new: bytes | None, expires: int
    ) -> bool:
        """`swap`, as part of a larger transaction."""
        (table, id), now = _place(key), self.clock.now()
        unchanged = (table.c.id == id) & (table.c.document == old) & (table.c.expires > now)
        if new is None:
            return self._delete(connection, table, unchanged) > 0
        values = _columns(table, new, expires)
        if old is not None:
            return connection.execute(table.update().where(unchanged), values).rowcount > 0
        insert, values = insert_into(connection, table).on_conflict_do_nothing(), values | {"id": id}
        if connection.execute(insert, values).rowcount:
            return True
        lapsed = self._delete(connection, table, (table.c.id == id) & (table.c.expires <= now))
        return bool(lapsed and connection.execute(insert, values).rowcount)

    async def purge(self) -> None:
        def step(connection: Connection) -> int:
            now = self.clock.now()
            return sum(
                self._delete(connection, each, each.c.expires <= now)
                for each in (accounts, lasting_documents)
            )

        while await self._database.write(step):
            pass

    def _read(self, connection: Connection, keys: list[str]) -> list[bytes | None]:
        places = [_place(key) for key in keys]
        found: dict[tuple[Table, str], bytes] = {}
        for table, query in _UNEXPIRED.items():
            if ids := [id for each, id in places if each is table]:
                rows = connection.execute(query, {"ids": ids, "now": self.clock.now()})
                found |= {(table, id): document for id, document in rows}
        return [found.get(place) for place in places]

    def _create(self, connection: Connection, documents: list[tuple[str, bytes, int]]) -> list[bool]:
        return [self.put(connection, key, None, new, expires) for key, new, expires in documents]

    def _delete(self, connection: Connection, table: Table, condition: Any) -> int:
        ids = list(
            connection.scalars(select(table.c.id).where(condition).limit(PURGE_SIZE).with_for_update())
        )
        if ids:
            for prepare in self.before_deleting if table is accounts else ():
                prepare(connection, ids)
            connection.execute(table.delete().where(table.c.id.in_(ids)))
        return len(ids)


def add_document(connection: Connection, key: str, document: bytes, expires: int, now: int) -> None:
    """Unless there is one under that key."""
    table, id = _place(key)
    values = _columns(table, document, expires)
    upsert = insert_into(connection, table).on_conflict_do_update(
        index_elements=["id"], set_=values, where=table.c.expires <= now
    )
    connection.execute(upsert, values | {"id": id})


def _columns(table: Table, document: bytes, expires: int) -> dict[str, Any]:
    values: dict[str, Any] = {"document": document, "expires": expires}
    if table is accounts:
        profile = profile_in(document)
        values |= {name: getattr(profile, name) for name in ("name", "created_at", "seen_at")}
        values["search_name"] = search_name(profile.name)
    return values


def _place(key: str) -> tuple[Table, str]:
    kind, _, id = key.partition(":")
    return (accounts, id) if kind == "player" else (lasting_documents, key)
