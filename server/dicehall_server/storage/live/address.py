"""From the `--store` setting to an open store."""

from pathlib import Path

from dicehall_server.runtime.clock import Clock
from dicehall_server.storage.live.sqlite.store import SqliteStore
from dicehall_server.storage.live.store import Store


def is_url(address: str) -> bool:
    return "://" in address


def store_path(address: str) -> Path:
    return Path(address).expanduser()


async def open_store(address: str, clock: Clock) -> Store:
    """Sets the clock to the store's time. Raises CannotOpen."""
    if not is_url(address):
        return SqliteStore(store_path(address), clock)
    # The Redis client takes a fifth of a second to import, which the embedded store need not pay.
    from dicehall_server.storage.live.redis.store import RedisStore

    return await RedisStore.open(address, clock)
