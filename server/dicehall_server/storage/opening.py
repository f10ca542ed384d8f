"""Opens the live store and the database that the settings name, and closes them together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from dicehall_server.runtime.clock import DAY, Clock
from dicehall_server.runtime.failures import CannotOpen, Unavailable
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.settings import Settings
from dicehall_server.storage.belonging import check_owner, unmigrated
from dicehall_server.storage.database.database import Database
from dicehall_server.storage.database.marks import ID, KEEP, OWNER, read_marks, set_mark
from dicehall_server.storage.embedded import layout
from dicehall_server.storage.embedded.opening import open_files, survey
from dicehall_server.storage.lasting import Conversion
from dicehall_server.storage.live.address import is_url, store_path
from dicehall_server.storage.live.sqlite import export
from dicehall_server.storage.live.sqlite.file import check_file, lock_file
from dicehall_server.storage.live.sqlite.store import SqliteStore
from dicehall_server.storage.live.store import Store

OWNER_SECONDS = 1


@dataclass(frozen=True, slots=True)
class Storage:
    store: Store
    database: Database | None


@asynccontextmanager
async def open_storage(settings: Settings, clock: Clock, conversion: Conversion) -> AsyncIterator[Storage]:
    """Raises CannotOpen, also if the two do not belong together."""
    address = settings.store_address
    async with AsyncExitStack() as opened:
        try:
            database, id = None, None
            if separate_database(address, settings.database):
                database, id = await opened.enter_async_context(open_database(settings.database))
            if is_url(address):
                storage = Storage(await _redis(opened, address, id, clock), database)
            else:
                store, own = await _embedded(opened, settings, id, clock, conversion)
                storage = Storage(store, database or own)
        except Unavailable:
            raise CannotOpen("Storage failed while it was being opened, as logged above.") from None
        yield storage


def separate_database(store: str, database: str) -> bool:
    """Whether `--database` names anything but the embedded store's own."""
    if not database or is_url(store) or is_url(database):
        return bool(database)
    return store_path(store).resolve() != store_path(database).resolve()


@asynccontextmanager
async def open_database(address: str) -> AsyncIterator[tuple[Database, str]]:
    """With its id. Raises CannotOpen or Unavailable."""
    if not is_url(address):
        _check_no_store(store_path(address))
    database = await Database.open(address)
    try:
        yield database, (await database.read(read_marks))[ID]
    finally:
        await database.close()


@asynccontextmanager
async def share_database(settings: Settings) -> AsyncIterator[Database]:
    """For a command: the database that a server with these settings uses, whether or not one runs.

    It leaves the live store alone, and makes no file. Raises CannotOpen.
    """
    address = settings.database or settings.store_address
    if is_url(address) and not settings.database:
        raise CannotOpen("This needs the server's --database. With Redis alone, it is off.")
    if not is_url(address):
        address = str(path := store_path(address))
        with export.reading(path) as file:
            layout.check_not_live(file, path)
            check_owner(address, layout.marks_in(file).get(OWNER), None)
            if layout.is_whole(file):
                raise CannotOpen(f"{path} is a backup, or from an older release. Serve it once first.")
    database = await Database.open(address)
    try:
        yield database
    finally:
        await database.close()


def _check_no_store(path: Path) -> None:
    if layout.exists(path):
        with export.reading(path) as file:
            if layout.is_whole(file):
                raise CannotOpen(f"{path} holds a live store. Give it as --store, or see `dicehall migrate`.")


async def _redis(opened: AsyncExitStack, url: str, database: str | None, clock: Clock) -> Store:
    # The Redis client takes a fifth of a second to import, which the embedded store need not pay.
    from dicehall_server.storage.live.redis import belonging
    from dicehall_server.storage.live.redis.store import RedisStore

    store = await RedisStore.open(url, clock)
    opened.push_async_callback(store.close)
    await belonging.join(store, database)
    if database:
        tasks = Tasks()
        opened.push_async_callback(tasks.stop)
        tasks.repeat(OWNER_SECONDS, partial(belonging.keep_owner, store.client, database))
    return store


async def _embedded(
    opened: AsyncExitStack, settings: Settings, database: str | None, clock: Clock, conversion: Conversion
) -> tuple[Store, Database]:
    path = store_path(settings.store_address)
    check_file(path)
    opened.callback(lock_file(path).release)
    owner, holds_lasting_data = survey(path)
    check_owner(str(path), owner, database)
    if database and holds_lasting_data and not owner:
        raise unmigrated(str(path))
    own, live = await opened.enter_async_context(open_files(path, conversion))

    def mark(connection: Connection) -> None:
        set_mark(connection, KEEP, str(int(settings.keep_match_days * DAY)))
        if database:
            set_mark(connection, OWNER, database)

    await own.write(mark, durable=True)
    store = SqliteStore(live, clock, own.backend.intact)
    opened.push_async_callback(store.close)
    return store, own
