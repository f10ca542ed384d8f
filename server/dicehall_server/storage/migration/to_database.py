"""Moves a store's lasting data into a database.

The store is marked first, which keeps servers off. Each piece leaves it only once the database has that
piece on disk, and a piece that comes twice changes nothing. So an interrupted move can be run again.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.storage.belonging import check_owner, moving_to
from dicehall_server.storage.database import copying
from dicehall_server.storage.database.database import Database, describe
from dicehall_server.storage.database.marks import OWNER, set_mark
from dicehall_server.storage.embedded.layout import BOOKKEEPING
from dicehall_server.storage.embedded.opening import open_files, survey
from dicehall_server.storage.lasting import KINDS, Conversion, Document, StoredLog
from dicehall_server.storage.live.address import is_url, store_path
from dicehall_server.storage.live.redis import belonging, keys
from dicehall_server.storage.live.redis.client import Client
from dicehall_server.storage.live.redis.store import RedisStore
from dicehall_server.storage.migration.unserved import check_unserved, unserved_file
from dicehall_server.storage.opening import open_database

T = TypeVar("T")

LOGS_AT_ONCE = 50
_NEVER = 2**53


async def move_to_database(store: str, address: str, conversion: Conversion) -> Counter[str] | None:
    """How many accounts and matches moved, or None if it had been done before. Raises CannotOpen."""
    try:
        if is_url(store):
            return await _from_redis(store, address, conversion)
        return await _from_file(store_path(store), address, conversion)
    except (Unavailable, DBAPIError, OSError) as error:
        cause = "storage failed" if isinstance(error, Unavailable) else describe(error)
        raise CannotOpen(f"The move stopped: {cause}. Put that right and run it again.") from None


def _done(where: str, owner: str | None, database: str) -> bool:
    if owner != moving_to(database):
        check_owner(where, owner, database)
    return owner == database


async def _from_file(path: Path, address: str, conversion: Conversion) -> Counter[str] | None:
    with unserved_file(path):
        owner, _ = survey(path)
        async with open_database(address) as (database, id):
            if _done(str(path), owner, id):
                return None
            # Rows keep their keys, and two databases may have given one key to different things.
            if not owner and await database.read(lambda each: copying.has_rows(each, BOOKKEEPING)):
                raise CannotOpen(f"{database.backend.name} already holds Dicehall data. Use an empty one.")
            async with open_files(path, conversion) as (own, _):
                await own.write(lambda each: set_mark(each, OWNER, moving_to(id)), durable=True)
                rows = await asyncio.to_thread(_move_rows, own, database, id)
    return Counter(accounts=rows["accounts"], matches=rows["archived_matches"])


def _move_rows(own: Database, database: Database, id: str) -> Counter[str]:
    with own.backend.migrating() as source:
        rows = copying.move_rows(source, database.backend, BOOKKEEPING)
        set_mark(source, OWNER, id)
    return rows


async def _from_redis(url: str, address: str, conversion: Conversion) -> Counter[str] | None:
    store = await RedisStore.connect(url, Clock())
    client, moved = store.client, Counter[str]()
    try:
        async with open_database(address) as (database, id):
            if _done(belonging.WHERE, await belonging.read_owner(client), id):
                return None
            await check_unserved(store)
            await belonging.set_owner(client, moving_to(id))
            async for names in belonging.lasting_keys(client, *KINDS):
                documents = await _documents(client, names)
                gone = await _move(client, database, documents, conversion.take_document)
                moved["accounts"] += sum(each.key.startswith("player:") for each in gone)
            async for names in client.scan(keys.EVERY_LOG):
                for first in range(0, len(names), LOGS_AT_ONCE):
                    logs = await _final_logs(client, names[first : first + LOGS_AT_ONCE])
                    moved["matches"] += len(await _move(client, database, logs, conversion.take_log))
            await belonging.set_owner(client, id)
    finally:
        await store.disconnect()
    return moved


async def _move(
    client: Client, database: Database, found: dict[str, T], take: Callable[[Connection, T], bool]
) -> list[T]:
    def write() -> list[str]:
        with database.backend.writing(durable=True) as connection:
            return [name for name, each in found.items() if take(connection, each)]

    taken = await asyncio.to_thread(write) if found else []
    await asyncio.gather(*(client.call(name, "UNLINK", name) for name in taken))
    return [found[name] for name in taken]


async def _documents(client: Client, names: list[str]) -> dict[str, Document]:
    expiries = await asyncio.gather(*(client.call(name, "PEXPIRETIME", name) for name in names))
    values = await asyncio.gather(*(client.call(name, "GET", name) for name in names))
    return {
        name: Document(name.removeprefix(keys.document("")), value, expires if expires > 0 else _NEVER)
        for name, value, expires in zip(names, values, expiries, strict=True)
        if value is not None
    }


async def _final_logs(client: Client, names: list[str]) -> dict[str, StoredLog]:
    expiries = await asyncio.gather(*(client.call(name, "PEXPIRETIME", name) for name in names))
    final = {name: expires for name, expires in zip(names, expiries, strict=True) if expires > 0}
    logs = await asyncio.gather(*(client.call(name, "LRANGE", name, 0, -1) for name in final))
    return {
        name: StoredLog(name.rpartition(":")[2], records, None, final[name])
        for name, records in zip(final, logs, strict=True)
    }
