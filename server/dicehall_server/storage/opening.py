"""Opens the live store and the database that the settings name, and closes them together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from dicehall_server.runtime.clock import Clock
from dicehall_server.settings import Settings
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.live.address import open_store
from dicehall_server.storage.live.store import Store


@dataclass(frozen=True, slots=True)
class Storage:
    store: Store
    database: Database | None


@asynccontextmanager
async def open_storage(settings: Settings, clock: Clock) -> AsyncIterator[Storage]:
    """Raises CannotOpen."""
    async with AsyncExitStack() as opened:
        database = await Database.open(settings.database) if settings.database else None
        if database:
            opened.push_async_callback(database.close)
        store = await open_store(settings.store_address, clock)
        opened.push_async_callback(store.close)
        yield Storage(store, database)
