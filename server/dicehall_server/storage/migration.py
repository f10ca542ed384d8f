"""Copies an embedded store into Redis.

A mark in Redis names the file being copied, and keeps servers off until the copy is whole. So an
interrupted copy can start over, and a finished one never overwrites what has been played since.
"""

import asyncio
import contextlib
import itertools
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.storage.live.redis import keys
from dicehall_server.storage.live.redis.client import Client, Word
from dicehall_server.storage.live.redis.store import RedisStore
from dicehall_server.storage.live.sqlite import export
from dicehall_server.storage.live.sqlite.file import check_file, lock_file

Command = tuple[str, str, *tuple[Word, ...]]
"""A name, a key, and the rest."""

COMMANDS_AT_ONCE = 100
_SERVERS_OWN = {keys.FORMAT_KEY, keys.PROCESSES, keys.MIGRATION}


@dataclass(frozen=True, slots=True)
class Report:
    copied: Counter[str] | None
    """None if it had been done before."""
    warnings: list[str]


async def migrate(path: Path, url: str, listed_match: Callable[[str], str]) -> Report:
    """Raises CannotOpen."""
    with _unserved(path) as database:
        source = _fingerprint(database, listed_match)
        store = await RedisStore.connect(url, Clock())
        try:
            copied: Counter[str] = Counter()
            done = await _copy(store, source, _commands(database, listed_match, store.clock.now(), copied))
            return Report(copied if done else None, await store.warnings())
        except Unavailable:
            raise CannotOpen(
                "The copy stopped because Redis failed. Put that right and run it again."
            ) from None
        finally:
            await store.disconnect()


@contextlib.contextmanager
def _unserved(path: Path) -> Iterator[sqlite3.Connection]:
    check_file(path)
    with contextlib.ExitStack() as held:
        if path.is_file():
            held.callback(lock_file(path, advice="Stop it first, so that no move is left behind.").release)
        yield held.enter_context(export.reading(path))


async def _copy(store: RedisStore, source: str, commands: Iterator[Command]) -> bool:
    client = store.client
    mark = await client.call(keys.MIGRATION, "GET", keys.MIGRATION) or b""
    if mark == source.encode():
        return False
    if await store.peers.any_other():
        raise CannotOpen("A Dicehall server is using that Redis. Stop it first.")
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
    for node in client.topology.nodes:
        cursor = None
        while cursor != b"0":
            scan = ("SCAN", cursor or 0, "MATCH", "dicehall:*", "COUNT", 1000)
            cursor, found = client.checked(await client.send(node, scan))
            if names := [key.decode() for key in found if key.decode() not in _SERVERS_OWN]:
                yield names


def _commands(
    database: sqlite3.Connection, listed_match: Callable[[str], str], now: int, copied: Counter[str]
) -> Iterator[Command]:
    for log in export.logs(database, now):
        copied["matches"] += 1
        key = keys.log(log.match)
        yield "RPUSH", key, *log.records
        if log.expires is None:
            yield "ZADD", keys.due(keys.partition(log.match)), log.due or 0, log.match
        else:
            yield "PEXPIREAT", key, log.expires
    for game, key in export.listings(database):
        yield "ZADD", keys.live(keys.partition(listed_match(key)), game), 0, key
    for key, value, expires in export.documents(database, now):
        copied["documents"] += 1
        yield "SET", keys.document(key), value, "PXAT", expires


def _fingerprint(database: sqlite3.Connection, listed_match: Callable[[str], str]) -> str:
    """Reading everything once also finds a damaged file before Redis is touched."""
    digest = sha256()
    for command in _commands(database, listed_match, 0, Counter()):
        digest.update(repr(command).encode())
    return digest.hexdigest()
