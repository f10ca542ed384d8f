"""Copies an embedded store into Redis.

A mark in Redis names the file being copied, and keeps servers off until the copy is whole. So an
interrupted copy can start over, and a finished one never overwrites what has been played since.
"""

import asyncio
import itertools
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path

from sqlalchemy import Connection, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from dicehall_server.runtime.clock import DAY, Clock
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.settings import Settings
from dicehall_server.storage.database.database import describe
from dicehall_server.storage.database.marks import KEEP, OWNER
from dicehall_server.storage.embedded.layout import filled_tables
from dicehall_server.storage.embedded.snapshot import Snapshot, snapshot
from dicehall_server.storage.lasting import Conversion, Document, StoredLog
from dicehall_server.storage.live.redis import keys
from dicehall_server.storage.live.redis.client import Client, Word
from dicehall_server.storage.live.redis.store import RedisStore
from dicehall_server.storage.live.sqlite import export
from dicehall_server.storage.migration.unserved import check_unserved, unserved_file

Command = tuple[str, str, *tuple[Word, ...]]
"""A name, a key, and the rest."""

COMMANDS_AT_ONCE = 100
_FILLED_BY_ANY_SERVER = {"push_keys", "process_figures", "period_figures"}
"""Tables that hold nobody's data, and are not worth a warning."""
_SERVERS_OWN = {keys.FORMAT_KEY, keys.PROCESSES, keys.MIGRATION}


@dataclass(frozen=True, slots=True)
class Report:
    copied: Counter[str] | None
    """None if it had been done before."""
    warnings: list[str]


async def copy_to_redis(
    path: Path, url: str, conversion: Conversion, listed_match: Callable[[str], str]
) -> Report:
    """Raises CannotOpen."""
    with unserved_file(path), snapshot(path) as source:
        engine = create_engine("sqlite://", creator=lambda: source.file, poolclass=StaticPool)
        with engine.connect() as database:
            commands = partial(_commands, source, database, conversion, listed_match)
            try:
                fingerprint = _fingerprint(commands(0, Counter()))
            except DBAPIError as error:
                raise CannotOpen(f"Cannot read the store {path}: {describe(error)}.") from None
            store = await RedisStore.connect(url, Clock())
            try:
                copied: Counter[str] = Counter()
                done = await _copy(store, fingerprint, commands(store.clock.now(), copied))
                return Report(copied if done else None, await store.warnings() + _left(source, conversion))
            except Unavailable:
                raise CannotOpen(
                    "The copy stopped because Redis failed. Put that right and run it again."
                ) from None
            finally:
                await store.disconnect()


def _left(source: Snapshot, conversion: Conversion) -> list[str]:
    names = ", ".join(sorted(filled_tables(source.file) - conversion.tables - _FILLED_BY_ANY_SERVER))
    return (
        [f"These need a database, and stay in the file: {names}. Use --database to move them."]
        if names
        else []
    )


async def _copy(store: RedisStore, source: str, commands: Iterator[Command]) -> bool:
    client = store.client
    mark = await client.call(keys.MIGRATION, "GET", keys.MIGRATION) or b""
    if mark == source.encode():
        return False
    await check_unserved(store)
    if mark != keys.UNFINISHED:
        async for _ in _data_keys(client):
            raise CannotOpen(
                "That Redis already holds Dicehall data, which was left as it is. Use an empty one."
            )
        await client.call(keys.MIGRATION, "SET", keys.MIGRATION, keys.UNFINISHED)
    # No server has run since the mark was set, so whatever is there came from an earlier attempt.
    async for found in _data_keys(client):
        await asyncio.gather(*(client.call(key, "UNLINK", key) for key in found))
    while batch := list(itertools.islice(commands, COMMANDS_AT_ONCE)):
        await asyncio.gather(*(client.call(command[1], *command) for command in batch))
    await client.call(keys.MIGRATION, "SET", keys.MIGRATION, source)
    return True


async def _data_keys(client: Client) -> AsyncIterator[list[str]]:
    async for found in client.scan("dicehall:*"):
        if names := [key for key in found if key not in _SERVERS_OWN]:
            yield names


def _commands(
    source: Snapshot,
    database: Connection,
    conversion: Conversion,
    listed_match: Callable[[str], str],
    now: int,
    copied: Counter[str],
) -> Iterator[Command]:
    if owner := source.marks.get(OWNER):
        yield "SET", keys.FORMAT_KEY, keys.FORMAT_WITH_DATABASE
        yield "SET", keys.OWNER, owner
    for log in _logs(source, database, conversion, now):
        copied["matches"] += 1
        key = keys.log(log.match)
        yield "RPUSH", key, *log.records
        if log.expires is None:
            yield "ZADD", keys.due(keys.partition(log.match)), log.due or 0, log.match
        else:
            yield "PEXPIREAT", key, log.expires
    for game, key in export.listings(source.live) if source.live else ():
        yield "ZADD", keys.live(keys.partition(listed_match(key)), game), 0, key
    for key, value, expires in _documents(source, database, conversion, now):
        copied["documents"] += 1
        yield "SET", keys.document(key), value, "PXAT", expires


def _logs(source: Snapshot, database: Connection, conversion: Conversion, now: int) -> Iterator[StoredLog]:
    """Of a match that is in both, the live log is the longer."""
    live = set()
    for log in export.logs(source.live, now) if source.live else ():
        live.add(log.match)
        yield log
    keep = int(source.marks.get(KEEP, Settings.keep_match_days * DAY))
    for log in conversion.logs(database, keep) if source.marks else ():
        if log.match not in live and (log.expires or 0) > now:
            yield log


def _documents(
    source: Snapshot, database: Connection, conversion: Conversion, now: int
) -> Iterator[Document]:
    if source.live:
        yield from export.documents(source.live, now)
    if source.marks:
        yield from (each for each in conversion.documents(database) if each.expires > now)


def _fingerprint(commands: Iterator[Command]) -> str:
    """Reading everything once also finds a damaged file before Redis is touched."""
    digest = sha256()
    for command in commands:
        digest.update(repr(command).encode())
    return digest.hexdigest()
