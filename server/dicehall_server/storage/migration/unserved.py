"""Data moves only while no server uses it, so that no write is left behind."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.live.redis.store import RedisStore
from dicehall_server.storage.live.sqlite.file import check_store, lock_file


@contextlib.contextmanager
def unserved_file(path: Path) -> Iterator[None]:
    check_store(path)
    lock = lock_file(path, advice="Stop it first, so that no move is left behind.")
    try:
        yield
    finally:
        lock.release()


async def check_unserved(store: RedisStore) -> None:
    if await store.peers.any_other():
        raise CannotOpen("A Dicehall server is using that Redis. Stop it first.")
